// Checks what a page without types passes, so that a slip is named at once and not ignored.

/**
 * A name of a type, the words that are allowed (in any letter case), a list's one shape, an object's shapes, or a test.
 * @typedef {"string" | "number" | "boolean" | Set<string> | [Shape] | ShapeMap | ((value: unknown) => boolean)} Shape
 */
/** @typedef {{ [key: string]: Shape }} ShapeMap */

/** @param {unknown} value */
const isId = (value) => typeof value === "string" || typeof value === "number";
/** @param {unknown} value */
const isAddress = (value) => typeof value === "string" || value instanceof URL;
/** @param {unknown} value */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** A key that ends in `!` is required. @type {Shape} */
export const SCHEDULE = {
  "start!": "number",
  "end!": "number",
  "now!": "number",
  items: [{ "id!": isId, "time!": "number", "kind!": "string", status: new Set(["Pending", "Collected", "Missed"]) }],
};
const TIER = new Set(["High", "Middle", "Low"]);
/** @type {ShapeMap} */
const SCENE = {
  seed: (seed) => Number.isSafeInteger(seed) && Number(seed) >= 0,
  theme: "string",
  friend: "boolean",
  schedule: SCHEDULE,
};

export const STATE = new Set(["idle", "playing", "tutorial", "over"]);
export const NOTICE = new Set([
  "event",
  "progress",
  "loaded",
  "entered",
  "cover",
  "state",
  "stored",
  "recovered",
  "error",
]);
/** @type {Shape} */
export const DEVICE = { name: "string", is32Bit: "boolean", score: "number", freeMegabytes: "number" };
/** @type {Shape} */
export const VISIT = { ...SCENE, cover: (cover) => cover === null || typeof cover === "string", signal: isObject };
/** @type {Shape} */
export const OPTIONS = {
  ...SCENE,
  src: isAddress,
  scene: "string",
  tier: TIER,
  patches: [isAddress],
  poster: isAddress,
  transparent: "boolean",
  touches: new Set(["taken", "all"]),
  maxPixelRatio: (ratio) => typeof ratio === "number" && ratio > 0,
  sound: "boolean",
  records: "boolean",
  effectsOff: ["string"],
  store: isObject,
  cache: {
    enabled: "boolean",
    blacklist: ["string"],
    allows32Bit: "boolean",
    leastScore: "number",
    lowestTier: TIER,
    leastFreeMegabytes: "number",
  },
  device: DEVICE,
  backend: new Set(["webgpu", "webgl2"]),
  manual: "boolean",
  onError: (listener) => typeof listener === "function",
};

/**
 * Returns it with words in their proper case, and without the keys that are `undefined`.
 * @template T
 * @param {T} value
 * @param {Shape} shape
 * @param {string} name
 * @returns {T}
 */
export function checked(value, shape, name) {
  /** @type {(expected?: string) => never} */
  const refuse = (expected) => {
    throw new TypeError(
      `${name} cannot be ${JSON.stringify(value) ?? String(value)}${expected ? `; expected ${expected}` : ""}`,
    );
  };
  /** @type {any} */
  const given = value;
  if (typeof shape === "function") return shape(value) ? value : refuse();
  if (typeof shape === "string")
    return (shape === "number" ? Number.isFinite(value) : typeof value === shape) ? value : refuse(`a ${shape}`);
  if (shape instanceof Set) {
    const word = [...shape].find((word) => word.toLowerCase() === String(value).trim().toLowerCase());
    return /** @type {T} */ (word ?? refuse(`one of ${[...shape].join(", ")}`));
  }
  if (Array.isArray(shape)) {
    if (!Array.isArray(value)) refuse("a list");
    return given.map((/** @type {unknown} */ item, /** @type {number} */ row) =>
      checked(item, shape[0], `${name}[${row}]`),
    );
  }
  if (!isObject(value)) refuse("an object");
  const known = Object.keys(shape).map((key) => key.replace("!", ""));
  const stray = Object.keys(given).find((key) => !known.includes(key));
  if (stray) throw new TypeError(`${name} has no "${stray}"; it takes ${known.join(", ")}`);
  const present = known.filter((key) => given[key] !== undefined || `${key}!` in shape);
  const entries = present.map((key) => [key, checked(given[key], shape[key] ?? shape[`${key}!`], `${name}.${key}`)]);
  return Object.fromEntries(entries);
}
