// What runs behind a Player: starting, the frame loop, lost contexts and tearing down.

import { Chores } from "./chores.js";
import { listen } from "./controls.js";
import { Fetcher, getBytes, instantiate, messageOf } from "./files.js";
import { Launch } from "./launch.js";
import { Speaker } from "./speaker.js";
import { Surface, likelyBackends } from "./surface.js";
import { defined, scheduleInput, tagged } from "./values.js";

/** @import { Backend, Generated } from "./files.js" */
/** @import { Options, Visit } from "./player.js" */
/** @typedef {{ bundle: string, resolve: () => void, reject: (error: unknown) => void }} Wait */

/** A context that is lost this many times within `LOSS_WINDOW` milliseconds is given up. */
const MOST_LOSSES = 5;
const LOSS_WINDOW = 10_000;
const LONGEST_FRAME = 0.25;
/** Where `myrio serve --attach` puts its hook. */
const STEPPED = Symbol.for("myrio.stepped");

export class Engine {
  /** @type {Generated} */
  host;
  /** @type {Backend | undefined} */
  backend;
  /** @type {string[]} */
  patches = [];
  /** @type {string | undefined} */
  scene;
  surface;
  #life = new AbortController();
  #options;
  #emit;
  #folder;
  #chores = new Chores(() => this.scene !== undefined && !this.#options.manual);
  #fetcher;
  #speaker;
  /** @type {Generated} */
  #generated;
  /** @type {Launch | undefined} */
  #launch;
  /** @type {Wait | undefined} */
  #visit;
  /** @type {Set<Wait>} */
  #loads = new Set();
  /** @type {number[]} */
  #losses = [];
  #lastTime = performance.now();
  #frameRequest = 0;

  /**
   * @param {Element | ShadowRoot} container
   * @param {Options<any>} options
   * @param {(type: string, detail: any) => void} emit
   */
  constructor(container, options, emit) {
    this.#options = options;
    this.#emit = emit;
    this.#folder = new URL(options.src ?? ".", document.baseURI);
    this.#folder.pathname = this.#folder.pathname.replace(/\/bundle\.ron$|\/?$/, "/");
    this.#fetcher = new Fetcher(this.#folder, this.#chores);
    this.#speaker = new Speaker((path) => this.host?.sound(path), this.#report("asset"));
    this.surface = new Surface(container, options.poster);
  }

  /** @param {string} code */
  #report(code) {
    return (/** @type {unknown} */ error) => this.#emit("error", coded(code, error));
  }

  async start() {
    const { signal } = this.#life;
    try {
      const [manifest] = await Promise.all([
        getBytes(new URL("bundle.ron", this.#folder), { signal, cache: "no-cache" }),
        this.#openBackend(),
      ]);
      signal.throwIfAborted();
      this.#listen();
      this.#frame(performance.now());
      const { tier, records, cache = {}, device = {}, patches = [] } = this.#options;
      const options = defined({
        tier,
        records,
        cache,
        device: describe(device),
        reads_astc: this.surface.display.reads_astc(),
      });
      const urls = patches.map((patch) => new URL(patch, document.baseURI).href);
      this.#launch = new Launch(this.#generated, this.#folder);
      const start = { manifest, patches: urls, options, signal };
      this.patches = await this.#launch.run(start, (host) => this.#enter(host), this.#report("patch"));
      this.surface.showPoster(false);
    } catch (error) {
      if (!signal.aborted) this.#fail(error instanceof NoGraphics ? "graphics" : "start", error);
      throw signal.reason;
    }
  }

  async #openBackend() {
    const { signal } = this.#life;
    const isWhole = this.#options.records || this.#options.patches?.length;
    let cause = "this browser has neither WebGPU nor WebGL2";
    for (const backend of this.#options.backend ? [this.#options.backend] : await likelyBackends()) {
      this.#generated = await instantiate(this.#folder, isWhole ? `${backend}-whole` : backend, signal);
      signal.throwIfAborted();
      try {
        await this.surface.open(this.#generated, backend, this.#options.transparent ?? false);
        return void (this.backend = backend);
      } catch (error) {
        cause = messageOf(error);
      }
    }
    throw new NoGraphics(cause);
  }

  /** @param {Generated} host */
  #enter(host) {
    this.#fetcher.cancelAll();
    this.host?.free();
    this.host = host;
    const { store = {}, effectsOff = [], sound = true, maxPixelRatio = 2, scene = "" } = this.#options;
    this.surface.box.style.aspectRatio = String(host.aspect());
    this.surface.measure(maxPixelRatio);
    host.input({ Screen: this.surface.screen });
    Object.entries(store).forEach(([key, value]) => host.input({ Store: { key, value: tagged(value) } }));
    effectsOff.forEach((name) => host.input({ Effect: { name, on: false } }));
    host.set_sound(sound);
    if (sound && host.has_sounds()) this.#speaker.open();
    host.set_hidden(document.hidden);
    const { schedule, manual } = this.#options;
    if (!manual) host.keep_time();
    // The page read its clock when it made the player.
    const now = schedule && schedule.now + (manual ? 0 : (performance.now() - this.#madeAt) / 1000);
    return this.go(scene, {
      ...this.#options,
      schedule: schedule && { ...schedule, now: now ?? 0 },
      signal: undefined,
    });
  }

  #madeAt = performance.now();

  #listen() {
    const { signal } = this.#life;
    /** @type {import("./controls.js").Target} */
    const target = {
      pointAt: (event) =>
        this.#guard(() => (this.scene === undefined ? undefined : this.pointAt(event.clientX, event.clientY))),
      takes: (point) => this.#guard(() => this.host.takes_press(...point)) ?? false,
      give: (input) => this.#guard(() => this.scene !== undefined && this.host.input(input)),
      wake: () => this.#speaker.wake(),
    };
    listen(this.surface.box, target, { takesAll: this.#options.touches === "all", signal });
    const onVisibility = () => {
      if (document.hidden) this.#launch?.ended();
      this.host?.set_hidden(document.hidden);
      // No frame comes while it is hidden, so scripts hear of it now.
      if (this.host) this.step(0, false);
    };
    document.addEventListener("visibilitychange", () => this.#guard(onVisibility), { signal });
    addEventListener("pagehide", () => this.#launch?.ended(), { signal });
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {number[] | undefined}
   */
  pointAt(x, y) {
    const point = this.host.point_at(...this.surface.pixelAt(x, y));
    return point?.every(Number.isFinite) ? [...point] : undefined;
  }

  /**
   * For what the page did not call, and so cannot catch.
   * @template T
   * @param {() => T} work
   */
  #guard(work) {
    try {
      return this.host === null ? undefined : work();
    } catch (error) {
      this.#fail("crash", error);
    }
  }

  /** @param {number} time */
  #frame = (time) => {
    this.#frameRequest = requestAnimationFrame(this.#frame);
    const elapsed = Math.max(0, time - this.#lastTime) / 1000;
    this.#lastTime = time;
    this.#guard(() => {
      this.#chores.doSome();
      if (!this.host) return;
      const { manual = false, maxPixelRatio = 2 } = this.#options;
      if (this.surface.measure(maxPixelRatio)) this.host.input({ Screen: this.surface.screen });
      this.step(manual ? 0 : elapsed, false);
      if (this.scene !== undefined) this.#launch?.played(Math.min(elapsed, LONGEST_FRAME));
      const loss = this.host && this.surface.loss();
      if (loss) this.#recover(loss);
      else if (this.host) this.surface.display?.show(this.host, ...this.surface.screen.size);
    });
  };

  /** @param {string} cause */
  async #recover(cause) {
    this.surface.close();
    while (this.host && this.backend) {
      const now = performance.now();
      this.#losses = [...this.#losses.filter((time) => now - time < LOSS_WINDOW), now];
      if (this.#losses.length >= MOST_LOSSES) return this.#fail("graphics", cause);
      await new Promise((resolve) => setTimeout(resolve, 500 * (this.#losses.length - 1)));
      try {
        if (this.host) await this.surface.open(this.#generated, this.backend, this.#options.transparent ?? false);
        return this.#emit("recovered", { cause });
      } catch (error) {
        cause = messageOf(error);
      }
    }
  }

  /**
   * @param {number} seconds
   * @param {boolean} isExact
   */
  step(seconds, isExact) {
    const notices = this.host.step(seconds, isExact);
    this.#serve();
    Reflect.get(globalThis, STEPPED)?.(this.host);
    for (const notice of notices) {
      if (this.host) this.#hear(notice);
    }
  }

  #serve() {
    const { host } = this;
    this.#fetcher.serve(host.take_requests(), (...file) => this.#guard(() => host.deliver(...file)) ?? true);
  }

  /** @param {{ type: string, [key: string]: any }} notice */
  #hear({ type, ...notice }) {
    const { bundle, cause } = notice;
    const loads = [...this.#loads].filter((wait) => wait.bundle === bundle);
    const visit = this.#visit && ["", bundle].includes(this.#visit.bundle) ? this.#visit : undefined;
    if (type === "event") {
      const { line } = notice;
      if (line.event === "go" && bundle === this.scene && this.#visit?.bundle !== line.name) this.#abandonVisit();
      if (line.event === "error") this.#report("scene")(`${line.name}: ${line.value ?? line.entity}`);
      this.#emit("event", { ...line, bundle });
    } else if (type === "sound") {
      this.#speaker.obey(notice.sound);
    } else if (type === "lacks") {
      this.#report("asset")(cause);
    } else if (type === "failed") {
      const waits = visit ? [visit, ...loads] : loads;
      waits.forEach((wait) => wait.reject(coded("load", cause)));
      if (this.scene !== undefined) this.#report("load")(cause);
    } else {
      if (type === "entered") this.scene = bundle;
      if (type === "entered") visit?.resolve();
      if (type === "entered" || type === "loaded") loads.forEach((wait) => wait.resolve());
      this.#emit(type, notice);
    }
  }

  #abandonVisit() {
    this.#visit?.reject(new DOMException("another change of scene took its place", "AbortError"));
  }

  /**
   * @param {string} bundle
   * @param {AbortSignal | undefined} signal
   * @param {{ keep: (wait: Wait) => void, drop: (wait: Wait) => void, cancel: () => void }} book
   * @returns {Promise<void>}
   */
  #wait(bundle, signal, { keep, drop, cancel }) {
    this.#serve();
    return new Promise((resolve, reject) => {
      const abort = () => {
        wait.reject(signal?.reason);
        cancel();
      };
      const close = () => {
        drop(wait);
        signal?.removeEventListener("abort", abort);
      };
      /** @type {Wait} */
      const wait = { bundle, resolve: () => (close(), resolve()), reject: (error) => (close(), reject(error)) };
      keep(wait);
      signal?.addEventListener("abort", abort);
    });
  }

  /**
   * @param {string} bundle
   * @param {Visit<any>} visit
   */
  async go(bundle, { cover, seed, theme, friend, schedule, signal }) {
    signal?.throwIfAborted();
    const inputs = [
      theme !== undefined && { Theme: { name: theme } },
      friend !== undefined && { Friend: { helps: friend } },
      schedule && scheduleInput(schedule),
    ];
    seed ??= this.#options.manual ? 0 : Math.floor(Math.random() * 2 ** 32);
    const timed = inputs.filter(Boolean).map((input) => [0, input]);
    this.host.go(defined({ bundle, cover: cover === null ? "" : cover, seed, inputs: timed }));
    this.#abandonVisit();
    const [keep, drop] = [(/** @type {Wait} */ wait) => (this.#visit = wait), () => (this.#visit = undefined)];
    await this.#wait(bundle, signal, { keep, drop, cancel: () => this.host.stay() });
  }

  /**
   * @param {string} bundle
   * @param {AbortSignal} [signal]
   */
  async load(bundle, signal) {
    signal?.throwIfAborted();
    this.host.load(bundle);
    const cancel = () => [...this.#loads].some((other) => other.bundle === bundle) || this.host.unload(bundle);
    await this.#wait(bundle, signal, {
      keep: (wait) => this.#loads.add(wait),
      drop: (wait) => this.#loads.delete(wait),
      cancel,
    });
  }

  /** @param {string} bundle */
  unload(bundle) {
    this.host.unload(bundle);
    const waits = [...this.#loads].filter((wait) => wait.bundle === bundle);
    waits.forEach((wait) => wait.reject(new DOMException("it was unloaded", "AbortError")));
  }

  /**
   * @param {string} code
   * @param {unknown} error
   */
  #fail(code, error) {
    // A crash stays on the patches' record.
    if (code !== "crash") this.#launch?.ended();
    const failure = coded(code, error);
    this.#stop(failure);
    this.surface.close();
    this.surface.showPoster(true);
    this.#emit("error", failure);
  }

  /** @param {unknown} reason */
  #stop(reason) {
    this.#life.abort(reason);
    cancelAnimationFrame(this.#frameRequest);
    this.#fetcher.cancelAll();
    this.#speaker.close();
    [this.#visit, ...this.#loads].forEach((wait) => wait?.reject(reason));
    [this.host, this.#generated, this.#launch] = [null, undefined, undefined];
  }

  /** @returns {import("./player.js").Alive[]} */
  destroy() {
    const { host } = this;
    this.#launch?.ended();
    this.#stop(new DOMException("the player was destroyed", "AbortError"));
    this.surface.remove();
    return host?.destroy() ?? [];
  }
}

class NoGraphics extends Error {}

/**
 * @param {string} code
 * @param {unknown} cause
 */
function coded(code, cause) {
  return Object.assign(new Error(messageOf(cause), { cause }), { code });
}

/**
 * What the page says of the device, over what the browser does.
 * @param {import("./player.js").Device} device
 */
export function describe(device) {
  const is32Bit = /armv[567]|armv8l|i[36]86/i.test(`${navigator.platform} ${navigator.userAgent}`);
  return { name: navigator.userAgent, is32Bit, ...device };
}
