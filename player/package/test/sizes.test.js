// What a page downloads as its player, after Brotli.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PARTS, PLUGINS, downloadOf, exported } from "./parts.js";

const GAMES = {
  "sprites and graphs": exported("animated", PARTS.animators),
  "every part": exported("everything", ...Object.values(PARTS)),
};

for (const [game, kind, most] of [
  ["sprites and graphs", "webgpu", 320e3],
  ["every part", "webgpu", 520e3],
  ["every part", "webgl2", 900e3],
  ["every part", "webgl2-whole", 900e3],
]) {
  test(`the ${kind} player for ${game} is at most ${most / 1000} kB`, (t) => {
    const bytes = downloadOf(GAMES[game], kind);
    t.diagnostic(`${bytes} bytes`);
    assert.ok(bytes <= most);
  });
}

test("each part and plugin adds to the player for sprites, and only to the games that use it", (t) => {
  const sizes = Object.entries({ ...PARTS, ...PLUGINS }).map(([name, game]) => {
    const bytes = downloadOf(exported(name, game), "webgpu");
    t.diagnostic(`${name}: ${bytes} bytes`);
    return bytes;
  });
  assert.equal(Math.min(...sizes), sizes[0]);
  // Screened sprites need no part, and materials the one that meshes do.
  assert.equal(new Set(sizes).size, sizes.length - 2);
});
