// The sample games, played by their recordings with the CPU throttled.

import assert from "node:assert/strict";
import { join } from "node:path";
import { DESIGN, perform } from "../../../player/package/test/recording.js";
import { ROOT, exportSite, withTab } from "./lab.js";
import { figure, table } from "./report.js";
import { frameTimes, percentile } from "./trace.js";

/** @typedef {import("./lab.js").Tab<typeof import("../page/games.js")>} Tab */

const GAMES = [
  { name: "fortune", seed: 0, recordings: ["home", "travel_alone"] },
  { name: "runner", seed: 0, recordings: ["round"] },
  { name: "ring_toss", seed: 7, recordings: ["round"] },
  { name: "sorter", seed: 0, recordings: ["round"] },
];
const BACKENDS = /** @type {const} */ (["webgl2", "webgpu"]);
const THROTTLE = 4;
const PIXEL_RATIO = 2;
const PHONE = {
  viewport: { width: DESIGN.width / PIXEL_RATIO, height: DESIGN.height / PIXEL_RATIO },
  deviceScaleFactor: PIXEL_RATIO,
};

/**
 * @param {Tab} tab
 * @param {(typeof GAMES)[number]} game
 * @param {{ src: string, backend: (typeof BACKENDS)[number] }} options
 */
async function measure({ page, session, module }, { name, seed, recordings }, options) {
  const game = await module.evaluateHandle((module, options) => module.begin(options), { ...options, seed });
  await session.send("Emulation.setCPUThrottlingRate", { rate: THROTTLE });
  let heap = 0;
  const { play, change } = await frameTimes(page, async () => {
    for (const recording of recordings) {
      const play = (/** @type {number} */ seconds) => game.evaluate((game, seconds) => game.play(seconds), seconds);
      await perform(page, `${name}/tests/${recording}.test.ron`, 1 / PIXEL_RATIO, play);
      await game.evaluate((game) => game.finishChange());
      heap = Math.max(heap, (await session.send("Runtime.getHeapUsage")).totalSize);
    }
    if (recordings.length === 1) {
      assert.equal(await game.evaluate(({ player }) => player.state), "over", `${name} was not played to its end`);
      await game.evaluate((game) => game.playAgain());
    }
    assert.equal(await game.evaluate((game) => game.settle()), recordings.length, `${name} missed a change of scene`);
  });
  return { play, change, heap, ...(await module.evaluate((module) => module.mostBytes())) };
}

export async function games() {
  const times = ["Mean frame, ms", "95th percentile", "Worst", "Worst at a change of scene"];
  const memory = ["Wasm, MB", "JS heap", "GPU", "In all"];
  const row = table(`Sample games, with the CPU throttled ${THROTTLE}x`, 2, ["Game", "Player", ...times, ...memory]);
  for (const game of GAMES) {
    const src = exportSite(join(ROOT, "scenes", game.name), game.name);
    for (const backend of BACKENDS) {
      const { play, change, wasm, heap, gpu } = await withTab("games.js", PHONE, (tab) =>
        measure(tab, game, { src, backend }),
      );
      const mean = play.reduce((sum, time) => sum + time) / play.length;
      const times = [mean, percentile(play, 0.95), Math.max(...play), Math.max(...change)];
      const megabytes = [wasm, heap, gpu, wasm + heap + gpu].map((bytes) => (bytes / 1e6).toFixed(0));
      row([game.name, backend, ...times.map(figure), ...megabytes]);
    }
  }
}
