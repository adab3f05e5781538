// JavaScript's values in the shapes that the runtime reads.

/** @typedef {null | undefined | boolean | number | string | Value[] | ValueMap} Value */
/** @typedef {{ [key: string]: Value }} ValueMap */

/**
 * Times are seconds on the page's own clock, such as Unix time.
 * @typedef {object} Schedule
 * @property {number} start
 * @property {number} end
 * @property {number} now
 * @property {{ id: string | number, time: number, kind: string, status?: "Pending" | "Collected" | "Missed" }[]} [items]
 */

const DEEPEST = 64;

/**
 * A whole number is an integer to scripts, so that it can index a list.
 * @param {Value} value
 * @returns {unknown}
 */
export function tagged(value, depth = 0) {
  if (depth > DEEPEST) throw new TypeError(`a value nests more than ${DEEPEST} deep`);
  if (value === null || value === undefined) return "None";
  if (typeof value === "boolean") return { Bool: value };
  if (typeof value === "string") return { Text: value };
  if (Number.isSafeInteger(value)) return { Integer: value };
  if (Number.isFinite(value)) return { Number: value };
  if (Array.isArray(value)) return { List: value.map((item) => tagged(item, depth + 1)) };
  if (typeof value !== "object") throw new TypeError(`${String(value)} cannot be given to a scene`);
  return { Map: Object.entries(value).map(([key, item]) => [key, tagged(item, depth + 1)]) };
}

/** @param {Schedule} schedule */
export function scheduleInput({ start, end, now, items = [] }) {
  const whole = items.map(({ id, time, kind, status = "Pending" }) => ({ id: String(id), time, kind, status }));
  return { Schedule: { start, end, now, items: whole } };
}

/**
 * Without the keys that are `undefined`, which would otherwise not get their defaults.
 * @param {object} given
 */
export function defined(given) {
  return Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
}
