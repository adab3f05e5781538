// The public API.

import { Engine, describe } from "./engine.js";
import { DEVICE, NOTICE, OPTIONS, SCHEDULE, STATE, VISIT, checked } from "./shapes.js";
import { scheduleInput, tagged } from "./values.js";

/** @typedef {import("./values.js").Value} Value */
/** @typedef {import("./values.js").Schedule} Schedule */
/** @typedef {"High" | "Middle" | "Low"} Tier */
/** @typedef {"idle" | "playing" | "tutorial" | "over"} PlayState */
/** @typedef {PlayState | "paused" | "background"} GameState */

/**
 * The shape of `Names` in an export's `names.ts`.
 * @typedef {Record<"booleans" | "bundles" | "effects" | "messages" | "numbers" | "prefabs" | "states" | "stored" | "triggers", string>} AnyNames
 */

/**
 * @typedef {object} Device
 * @property {string} [name] By default, the user agent.
 * @property {boolean} [is32Bit]
 * @property {number} [score] On the page's own scale.
 * @property {number} [freeMegabytes]
 */

/**
 * A scene that is left is kept, to go on from where it was, only if all of these allow it.
 * @typedef {object} CachePolicy
 * @property {boolean} [enabled] Off by default.
 * @property {string[]} [blacklist] Parts of device names.
 * @property {boolean} [allows32Bit] By default it does not.
 * @property {number} [leastScore]
 * @property {Tier} [lowestTier] `Middle` by default.
 * @property {number} [leastFreeMegabytes] 200 by default.
 */

/**
 * @template {AnyNames} N
 * @typedef {object} Visit
 * @property {N["bundles"] | null} [cover] In place of the project's. `null` for none.
 * @property {number} [seed]
 * @property {string} [theme]
 * @property {boolean} [friend]
 * @property {Schedule} [schedule]
 * @property {AbortSignal} [signal]
 */

/**
 * @template {AnyNames} N
 * @typedef {object} Setup
 * @property {string | URL} [src] The export's folder. By default, the page's own.
 * @property {N["bundles"]} [scene] By default, the project's start scene.
 * @property {Tier} [tier]
 * @property {string[]} [patches] Addresses of patches, in order.
 * @property {string} [poster] A picture to show while loading, and where the scene cannot be drawn.
 * @property {boolean} [transparent] Shows the page wherever no camera draws a background.
 * @property {"taken" | "all"} [touches] With `all`, no touch on the player scrolls the page.
 * @property {number} [maxPixelRatio] 2 by default.
 * @property {boolean} [sound]
 * @property {N["effects"][]} [effectsOff]
 * @property {Partial<Record<N["stored"], Value>>} [store]
 * @property {CachePolicy} [cache]
 * @property {Device} [device]
 * @property {import("./files.js").Backend} [backend] By default, WebGPU where there is one.
 * @property {boolean} [records] Keeps each scene's inputs, for `round`.
 * @property {boolean} [manual] Time passes only in `advance`.
 * @property {(error: PlayerError) => void} [onError]
 */

/**
 * @template {AnyNames} N
 * @typedef {Setup<N> & Omit<Visit<N>, "signal" | "cover">} Options
 */

/**
 * After `start`, `graphics` or `crash` the player has stopped, and shows its poster. After the others it plays on.
 * @typedef {Error & { code: "start" | "graphics" | "crash" | "load" | "asset" | "patch" | "scene" }} PlayerError
 */

/**
 * A line of `myrio trace`, with the bundle of its scene.
 * @typedef {{ t: number, entity: string, event: string, name: string, value?: Value, bundle: string }} SceneEvent
 */

/** @typedef {{ path: string, bytes: number, holders: string[] }} Alive */

/**
 * @typedef {object} Notices
 * @property {SceneEvent} event
 * @property {{ bundle: string, loaded: number, total: number }} progress
 * @property {{ bundle: string }} loaded
 * @property {{ bundle: string }} entered
 * @property {{ stage: "start" | "loop" | "end" | "removed" }} cover
 * @property {{ state: GameState }} state
 * @property {{ key: string, value: Value }} stored
 * @property {{ cause: string }} recovered
 * @property {PlayerError} error
 */

/**
 * Plays a web export in an element. Entities go by id, path or name.
 * @template {AnyNames} [N=AnyNames]
 */
export class Player {
  #engine;
  /** @type {Map<string, Set<(detail: any) => void>>} */
  #listeners = new Map();

  /**
   * @param {Element | ShadowRoot} container
   * @param {Options<N>} [options]
   */
  constructor(container, options = {}) {
    if (typeof container?.append !== "function") throw new TypeError(`a player needs an element, and not ${container}`);
    options = checked(options, OPTIONS, "options");
    if (options.onError) this.on("error", options.onError);
    this.#engine = new Engine(container, options, (type, detail) => this.#emit(type, detail));
    /** Settles when the first scene plays, or cannot. Only `on`, `onMessage`, `watch` and `destroy` work before. */
    this.ready = this.#engine.start();
    // Its failure is an `error` notice too, so a page need not wait for it.
    this.ready.catch(() => {});
  }

  /**
   * @param {string} type
   * @param {unknown} detail
   */
  #emit(type, detail) {
    const listeners = [...(this.#listeners.get(type) ?? [])];
    if (type === "error" && listeners.length === 0) console.error(detail);
    for (const listener of listeners) {
      try {
        listener(detail);
      } catch (error) {
        reportError(error);
      }
    }
  }

  get #host() {
    const { host } = this.#engine;
    if (!host) throw new Error(host === null ? "the player has stopped" : "the player is not ready; await `ready`");
    return host;
  }

  /**
   * Returns a function that stops listening.
   * @template {keyof Notices} T
   * @param {T} type
   * @param {(notice: Notices[T]) => void} listener
   */
  on(type, listener) {
    type = checked(type, NOTICE, "a notice's type");
    const listeners = this.#listeners.get(type) ?? new Set();
    this.#listeners.set(type, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  /**
   * For what a script emits, or an action tells the host.
   * @param {N["messages"]} name
   * @param {(value: Value, event: SceneEvent) => void} listener
   */
  onMessage(name, listener) {
    return this.on(
      "event",
      (event) => event.event === "message" && event.name === name && listener(event.value, event),
    );
  }

  /**
   * For each change of a value in the store, by either side.
   * @param {N["stored"]} key
   * @param {(value: Value) => void} listener
   */
  watch(key, listener) {
    return this.on("stored", (change) => change.key === key && listener(change.value));
  }

  /** The bundle whose scene plays. */
  get scene() {
    return /** @type {N["bundles"] | undefined} */ (this.#engine.scene);
  }

  get backend() {
    return this.#engine.backend;
  }

  /** Those that are in use. In safe mode they are not the ones that were given. */
  get patches() {
    return [...this.#engine.patches];
  }

  /** @returns {GameState} */
  get state() {
    return this.#host.state();
  }

  /** @param {PlayState} state */
  setState(state) {
    this.#host.input({ State: checked(state, STATE, "state") });
  }

  pause() {
    this.#host.set_paused(true);
  }

  /** Returns to the state before the pause. */
  resume() {
    this.#host.set_paused(false);
  }

  /**
   * Changes scene. If it fails or is aborted, the scene that was playing goes on.
   * @param {N["bundles"]} bundle
   * @param {Visit<N>} [visit]
   */
  async go(bundle, visit = {}) {
    void this.#host;
    await this.#engine.go(bundle, checked(visit, VISIT, "options"));
  }

  /**
   * Fetches a bundle: a scene to go to later, or prefabs to spawn.
   * @param {N["bundles"]} bundle
   * @param {{ signal?: AbortSignal }} [options]
   */
  async load(bundle, { signal } = {}) {
    void this.#host;
    await this.#engine.load(bundle, signal);
  }

  /** @param {N["bundles"]} bundle */
  unload(bundle) {
    void this.#host;
    this.#engine.unload(bundle);
  }

  /**
   * @template {N["numbers"] | N["booleans"]} V
   * @param {string} entity
   * @param {V} variable
   * @param {(V extends N["numbers"] ? number : never) | (V extends N["booleans"] ? boolean : never)} value
   */
  set(entity, variable, value) {
    this.#host.input({ Set: { entity, variable, value: tagged(value) } });
  }

  /**
   * Reads a variable, or a field such as `Transform.position`.
   * @param {string} entity
   * @param {N["numbers"] | N["booleans"] | `${string}.${string}`} name
   * @returns {Value}
   */
  get(entity, name) {
    return this.#host.get(entity, name);
  }

  /**
   * @param {string} entity
   * @param {N["triggers"]} trigger
   */
  fire(entity, trigger) {
    this.#host.input({ Fire: { entity, trigger } });
  }

  /**
   * @param {string} entity
   * @param {N["states"]} state
   */
  crossFade(entity, state, seconds = 0) {
    this.#host.input({ CrossFade: { entity, state, seconds } });
  }

  /**
   * @param {string} entity
   * @param {N["states"]} state
   */
  travel(entity, state) {
    this.#host.input({ Travel: { entity, state } });
  }

  /**
   * @param {string} entity
   * @param {`${string}.${string}`} field
   * @param {Value} value
   */
  setField(entity, field, value) {
    this.#host.input({ SetField: { entity, field, value: tagged(value) } });
  }

  /**
   * Runs the `message` hook of every script.
   * @param {string} name
   * @param {Value} [value]
   */
  send(name, value) {
    this.#host.input({ Send: { name, value: tagged(value) } });
  }

  /**
   * @param {N["stored"]} key
   * @returns {Value}
   */
  getStored(key) {
    return this.#host.stored(key);
  }

  /**
   * @param {N["stored"]} key
   * @param {Value} value
   */
  setStored(key, value) {
    this.#host.input({ Store: { key, value: tagged(value) } });
  }

  /**
   * Begins, joins or corrects a terrain's run.
   * @param {Schedule} schedule
   */
  setSchedule(schedule) {
    this.#host.input(scheduleInput(checked(schedule, SCHEDULE, "schedule")));
  }

  /** @param {number} now */
  setClock(now) {
    this.#host.input({ Clock: { now } });
  }

  /**
   * @param {N["effects"]} name
   * @param {boolean} on
   */
  setEffect(name, on) {
    this.#host.input({ Effect: { name, on } });
  }

  /** @param {boolean} on */
  setSound(on) {
    this.#host.set_sound(on);
  }

  /**
   * For free memory that has changed. A kept scene that the policy no longer allows is disposed of.
   * @param {Device} device
   */
  setDevice(device) {
    this.#host.set_device(describe(checked(device, DEVICE, "device")));
  }

  /**
   * Returns the new entity's id.
   * @param {N["prefabs"]} prefab
   * @param {string} [parent]
   * @returns {string}
   */
  spawn(prefab, parent) {
    return this.#host.spawn(prefab, parent);
  }

  /** @param {string} entity */
  despawn(entity) {
    this.#host.despawn(entity);
  }

  /**
   * Shows a PNG, JPEG or WebP file in place of one of a bundle's pictures, at that picture's size.
   * @param {N["bundles"]} bundle
   * @param {string} path
   * @param {Blob} picture
   */
  async replaceImage(bundle, path, picture) {
    const refuse = (/** @type {unknown} */ cause) => {
      throw new TypeError(`what is to replace "${path}" is not a Blob of a PNG, JPEG or WebP picture`, { cause });
    };
    (await createImageBitmap(picture).catch(refuse)).close();
    const bytes = new Uint8Array(await picture.arrayBuffer());
    this.#host.replace_image(bundle, path, bytes);
  }

  /**
   * Where an entity is drawn, in the viewport's CSS pixels, as `clientX` and `clientY` are.
   * @param {string} entity
   */
  positionOf(entity) {
    const pixel = this.#host.pixel_of(entity);
    return pixel ? this.#engine.surface.cssAt(pixel) : undefined;
  }

  /**
   * For a place in the viewport: its design coordinates, and the id of the front entity there.
   * @param {number} x
   * @param {number} y
   * @returns {{ point: number[], entity: string | undefined } | undefined}
   */
  hitTest(x, y) {
    const [host, point] = [this.#host, this.#engine.pointAt(x, y)];
    return point && { point, entity: host.entity_at(...point) };
  }

  /**
   * Plays exactly this long, at once.
   * @param {number} seconds
   */
  advance(seconds) {
    void this.#host;
    if (!(seconds >= 0 && seconds < Infinity)) throw new RangeError(`${seconds} is not a number of seconds`);
    this.#engine.step(seconds, true);
  }

  /**
   * All that the scene has been given so far, for `myrio replay`. It needs the option `records`.
   * @returns {string}
   */
  round() {
    return this.#host.round();
  }

  /**
   * Every asset that is in memory, and who holds it.
   * @returns {Alive[]}
   */
  alive() {
    return this.#host.alive();
  }

  /** Frees everything and removes the canvas. Returns what is still alive, which is nothing unless there is a leak. */
  destroy() {
    this.#listeners.clear();
    return this.#engine.destroy();
  }
}
