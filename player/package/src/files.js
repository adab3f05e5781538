// Fetching: the player's own code, and the files that a game asks for.

/** @import { Chores } from "./chores.js" */
/** @typedef {"webgpu" | "webgl2"} Backend */

/**
 * The classes of `player/src/web.rs`. Their JavaScript is generated with each build.
 * @typedef {any} Generated
 */

const RETRY_DELAYS = [300, 1500];

/** Compiled once for a page, however many players it makes. @type {Map<string, Promise<WebAssembly.Module>>} */
const modules = new Map();

/**
 * Tries again after a fault of the network or the server.
 * @template T
 * @param {URL} url
 * @param {RequestInit} options
 * @param {(response: Response) => Promise<T>} read
 * @returns {Promise<T>}
 */
async function get(url, options, read) {
  for (let tries = 0; ; tries++) {
    let isFinal = tries === RETRY_DELAYS.length;
    try {
      const response = await fetch(url, options);
      if (response.ok) return await read(response);
      isFinal ||= response.status < 500;
      throw new Error(`the server answered ${response.status}`);
    } catch (error) {
      if (isFinal || options.signal?.aborted) throw new Error(`${url}: ${messageOf(error)}`, { cause: error });
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_DELAYS[tries]));
  }
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * @param {URL} url
 * @param {RequestInit} options
 */
export function getBytes(url, options) {
  return get(url, options, async (response) => new Uint8Array(await response.arrayBuffer()));
}

/**
 * A new instance, with memory of its own, so that destroying a player frees all of it.
 * @param {URL} folder
 * @param {`${Backend}${"" | "-whole"}`} kind A whole player has every part of the runtime, and not only what the export uses.
 * @param {AbortSignal} signal
 * @returns {Promise<Generated>}
 */
export async function instantiate(folder, kind, signal) {
  const listing = get(new URL("myrio/players.json", folder), { signal, cache: "no-cache" }, (answer) => answer.json());
  const list = await listing.catch((cause) => {
    throw new Error(`${messageOf(cause)}; is this the folder of an export with --web?`, { cause });
  });
  if (!/^[\w-]+$/.test(list[kind] ?? "")) throw new Error(`myrio/players.json names no ${kind} player`);
  const stem = new URL(`myrio/${list[kind]}`, folder).href;
  const compile = async (/** @type {Response} */ response) =>
    response.headers.get("content-type") === "application/wasm"
      ? WebAssembly.compileStreaming(response)
      : WebAssembly.compile(await response.arrayBuffer());
  const compiled = modules.get(stem) ?? get(new URL(`${stem}.wasm`), {}, compile);
  modules.set(stem, compiled);
  compiled.catch(() => modules.delete(stem));
  const [module, script] = await Promise.all([
    compiled,
    import(/* @vite-ignore */ /* webpackIgnore: true */ `${stem}.js`),
  ]);
  const generated = script.default();
  await generated({ module_or_path: module });
  return generated;
}

/** Answers one game's requests. */
export class Fetcher {
  /** @type {Map<string, AbortController>} */
  #underWay = new Map();
  /** The browser may have cached a damaged copy of these. @type {Set<string>} */
  #damaged = new Set();
  #folder;
  #chores;

  /**
   * @param {URL} folder
   * @param {Chores} chores For beginning a fetch, and for reading what it brings.
   */
  constructor(folder, chores) {
    this.#folder = folder;
    this.#chores = chores;
  }

  /**
   * @param {{ request: "fetch" | "cancel", file: string }[]} requests
   * @param {(file: string, bytes: Uint8Array, failure?: string) => boolean} deliver
   */
  serve(requests, deliver) {
    for (const { request, file } of requests) {
      this.#underWay.get(file)?.abort();
      this.#underWay.delete(file);
      if (request === "cancel") continue;
      const controller = new AbortController();
      this.#underWay.set(file, controller);
      /** @param {() => void} chore */
      const unlessCancelled = (chore) => this.#chores.add(() => controller.signal.aborted || chore());
      /** @type {(bytes: Uint8Array, failure?: string) => void} */
      const finish = (bytes, failure) =>
        unlessCancelled(() => {
          this.#underWay.delete(file);
          if (!deliver(file, bytes, failure)) this.#damaged.add(file);
        });
      unlessCancelled(() => {
        const cache = this.#damaged.delete(file) ? "reload" : "default";
        getBytes(new URL(file, this.#folder), { signal: controller.signal, cache }).then(finish, (error) =>
          finish(new Uint8Array(), messageOf(error.cause)),
        );
      });
    }
  }

  cancelAll() {
    this.#underWay.forEach((controller) => controller.abort());
    this.#underWay.clear();
  }
}
