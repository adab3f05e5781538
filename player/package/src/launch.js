// Starting with patches, and safe mode. The rules are in `player/src/launch.rs`; this fetches and stores.

import { getBytes, messageOf } from "./files.js";

/** @import { Generated } from "./files.js" */

export class Launch {
  #launcher;
  #key;
  #secondsLeft;

  /**
   * @param {Generated} generated
   * @param {URL} folder
   */
  constructor(generated, folder) {
    this.#key = `myriorama ${folder}`;
    this.#launcher = new generated.Launcher(withStorage((storage) => storage.getItem(this.#key)) ?? "");
    this.#secondsLeft = this.#launcher.proof_seconds();
  }

  /**
   * Tries each list of patches until `enter` succeeds. Returns the list that did.
   * @param {{ manifest: Uint8Array, patches: string[], options: object, signal: AbortSignal }} start
   * @param {(host: Generated) => Promise<void>} enter
   * @param {(error: Error) => void} report
   * @returns {Promise<string[]>}
   */
  async run({ manifest, patches, options, signal }, enter, report) {
    const lists = this.#launcher.candidates(patches);
    for (;;) {
      /** @type {string[]} */
      const urls = lists.shift();
      try {
        const zips = await Promise.all(urls.map((url) => getBytes(new URL(url), { signal, cache: "no-cache" })));
        signal.throwIfAborted();
        const host = this.#launcher.begin(manifest, urls, zips, options);
        // A tab that is out of sight may be closed by the system, which is no crash.
        if (document.hidden) this.#launcher.ended();
        if (patches.length > 0) this.#store();
        await enter(host);
        return urls;
      } catch (error) {
        if (urls.length === 0 || signal.aborted) throw error;
        report(new Error(`safe mode: ${messageOf(error)}`, { cause: error }));
      }
    }
  }

  /** @param {number} seconds */
  played(seconds) {
    if (this.#secondsLeft > 0 && (this.#secondsLeft -= seconds) <= 0) this.#conclude("ran_well");
  }

  ended() {
    this.#conclude("ended");
  }

  /** @param {"ran_well" | "ended"} outcome */
  #conclude(outcome) {
    const before = this.#launcher.record();
    this.#launcher[outcome]();
    if (this.#launcher.record() !== before) this.#store();
  }

  #store() {
    withStorage((storage) => storage.setItem(this.#key, this.#launcher.record()));
  }
}

/**
 * A page may be denied storage, and then only safe mode after crashes is lost.
 * @template T
 * @param {(storage: Storage) => T} use
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}
