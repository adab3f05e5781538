// Sound, through Web Audio. A browser allows none before the first touch or key, and loops begin then.

/** @typedef {{ cue: "play", path: string, volume: number, loops: boolean } | { cue: "stop", path: string } | { cue: "stop-all" | "pause" | "resume" }} Cue */
/** @typedef {{ path: string, source: AudioBufferSourceNode, gain: GainNode }} Voice */

const MOST_VOICES = 32;

export class Speaker {
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {Map<string, Promise<AudioBuffer>>} */
  #decoded = new Map();
  /** @type {Set<Voice>} */
  #voices = new Set();
  #isPaused = false;
  #bytesOf;
  #report;

  /**
   * @param {(path: string) => Uint8Array<ArrayBuffer> | undefined} bytesOf
   * @param {(error: Error) => void} report
   */
  constructor(bytesOf, report) {
    this.#bytesOf = bytesOf;
    this.#report = report;
  }

  /** The browser takes some frames' time over it, so it is best done before play. */
  open() {
    return (this.#context ??= new AudioContext());
  }

  /** Call it from a gesture. */
  wake() {
    if (!this.#isPaused) this.#context?.resume().catch(() => {});
  }

  /** @param {Cue} cue */
  obey(cue) {
    if (cue.cue === "play") {
      this.#play(cue);
    } else if (cue.cue === "stop") {
      this.#stop((voice) => voice.path === cue.path);
    } else if (cue.cue === "stop-all") {
      this.#stop(() => true);
      this.#decoded.clear();
    } else {
      this.#isPaused = cue.cue === "pause";
      if (this.#isPaused) this.#context?.suspend().catch(() => {});
      this.wake();
    }
  }

  /** @param {(voice: Voice) => boolean} isMeant */
  #stop(isMeant) {
    for (const voice of [...this.#voices].filter(isMeant)) {
      this.#voices.delete(voice);
      voice.gain.disconnect();
      if (voice.source.buffer) voice.source.stop();
    }
  }

  /** @param {{ path: string, volume: number, loops: boolean }} cue */
  async #play({ path, volume, loops }) {
    const looping = loops && [...this.#voices].find((voice) => voice.source.loop && voice.path === path);
    if (looping) return void (looping.gain.gain.value = volume);
    const context = this.open();
    if (this.#isPaused) context.suspend().catch(() => {});
    // It would otherwise be held, and sound with all the others at the first touch.
    const isBarred = context.state !== "running" && navigator.userActivation?.hasBeenActive === false;
    if (!loops && (this.#isPaused || isBarred)) return;
    const oldest = this.#voices.size >= MOST_VOICES && [...this.#voices].find((voice) => !voice.source.loop);
    this.#stop((voice) => voice === oldest);
    const source = new AudioBufferSourceNode(context, { loop: loops });
    const voice = { path, source, gain: new GainNode(context, { gain: volume }) };
    this.#voices.add(voice);
    const decoded = this.#decoded.get(path) ?? this.#decode(context, path);
    const buffer = await decoded.catch(() => void this.#voices.delete(voice));
    if (!buffer || !this.#voices.has(voice)) return;
    source.buffer = buffer;
    source.onended = () => this.#stop((other) => other === voice);
    source.connect(voice.gain).connect(context.destination);
    source.start();
  }

  /**
   * @param {AudioContext} context
   * @param {string} path
   */
  #decode(context, path) {
    const decoded = context.decodeAudioData(this.#bytesOf(path)?.buffer ?? new ArrayBuffer(0));
    decoded.catch(() => this.#report(new Error(`${path}: this browser cannot play it`)));
    this.#decoded.set(path, decoded);
    return decoded;
  }

  close() {
    this.obey({ cue: "stop-all" });
    this.#context?.close().catch(() => {});
  }
}
