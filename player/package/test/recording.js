// Plays a sample's recording with the real mouse and keys.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";

/**
 * @typedef {object} Hands Those of a Playwright page.
 * @property {{ move(x: number, y: number): Promise<void>, down(): Promise<void>, up(): Promise<void> }} mouse
 * @property {Record<"down" | "up", (key: string) => Promise<void>>} keyboard
 */

export const DESIGN = { width: 750, height: 1000 };

/**
 * Gives its timed inputs, and plays to the end of its time.
 * @param {Hands} page
 * @param {string} recording Its path in `scenes`.
 * @param {number} scale CSS pixels for each unit of the design.
 * @param {(seconds: number) => Promise<unknown>} advance
 */
export async function perform({ mouse, keyboard }, recording, scale, advance) {
  const text = readFileSync(resolve(import.meta.dirname, "../../../scenes", recording), "utf8").split("trace:")[0];
  let now = 0;
  for (const [, time, kind, fields] of text.matchAll(/\(([\d.]+), (\w+)\((.*)\)\),/g)) {
    await advance(Number(time) - now);
    now = Number(time);
    if (kind === "Key") {
      const name = fields.split('"')[1];
      await keyboard[fields.includes("true") ? "down" : "up"](name.length > 1 ? name : name.toLowerCase());
    } else {
      const [x, y] = fields.match(/[\d.]+/g)?.map(Number) ?? [];
      await mouse.move(x * scale, (DESIGN.height - y) * scale);
      if (kind === "Tap" || kind === "Press") await mouse.down();
      if (kind === "Tap" || kind === "Release") await mouse.up();
    }
  }
  await advance(Number(text.match(/seconds: ([\d.]+)/)?.[1]) - now);
}
