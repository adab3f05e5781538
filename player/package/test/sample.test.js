// The samples against the desktop, and what a page has to download.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { brotliCompressSync } from "node:zlib";
import { PNG } from "pngjs";
import { BACKENDS, ROOT, myrio, open, picture, scratch, seenOf, server, start } from "./support.js";

const items = [780, 786, 795, 804].map((time) => ({ id: `item ${time}`, time, kind: time === 795 ? "egg" : "bag" }));
const listed = items.map(({ id, time, kind }) => `(id: "${id}", time: ${time}, kind: "${kind}")`);
const SAMPLES = {
  fortune: [
    { scene: "travel", seed: 5, schedule: { start: 0, end: 1200, now: 779.5, items } },
    `seed: 5, join: 779.5, schedule: (end: 1200, items: [${listed}])`,
  ],
  flight: [{}, "seed: 0"],
};

for (const [sample, [options, inputs]] of Object.entries(SAMPLES)) {
  myrio("export", join(ROOT, "scenes", sample), "--out", sample, "--web");
  const bundle = options.scene ?? "main";
  const run = [sample, "--inputs", `${sample}.inputs.ron`, "--scene", bundle];
  writeFileSync(join(scratch, run[2]), `Inputs(version: 1, ${inputs})`);

  for (const backend of BACKENDS) {
    test(`${backend}: ${sample} gives the desktop's trace and picture`, async (t) => {
      const page = await open(t, "/host.html", { viewport: { width: 300, height: 400 } });
      await page.evaluate(() => (document.querySelector("#box").style.cssText = "width:300px;height:400px"));
      assert.equal(await start(page, { ...options, src: `/${sample}`, backend, manual: true }), undefined);
      await page.evaluate(() => [0.25, 7, 0.001, 32.749].forEach((seconds) => player.advance(seconds)));
      const trace = myrio("trace", ...run, "--seconds", "40")
        .trim()
        .split("\n");
      const expected = trace.map((line) => ({
        type: "event",
        ...JSON.parse(line),
        bundle,
      }));
      assert.ok(expected.length > 30);
      assert.deepEqual(await seenOf(page, "event"), expected);

      myrio("render", ...run, "--time", "40", "--size", "300x400", "--out", "desktop.png");
      const desktop = PNG.sync.read(readFileSync(join(scratch, "desktop.png"))).data;
      // Later pictures are still coming. Edges differ a little, since the browser decodes and premultiplies them.
      for (const began = Date.now(); ;) {
        const { data } = await picture(page);
        const different = data.filter((channel, index) => Math.abs(channel - desktop[index]) > 24).length / data.length;
        if (different < 0.01) break;
        assert.ok(Date.now() - began < 60_000, `${different} of the picture differs`);
      }
      assert.deepEqual(await seenOf(page, "error"), []);
    });
  }
}

const compressed = (path) => brotliCompressSync(readFileSync(path)).length;

test("fortune downloads under 3 MB before its first frame, plugins included", async (t) => {
  const page = await open(t, "/host.html");
  // What is asked for in the step that begins the scene, or later, is held back.
  await page.evaluate(() => {
    const { fetch } = globalThis;
    globalThis.fetch = async (...request) => {
      await Promise.resolve();
      return globalThis.player?.scene ? new Promise(() => {}) : fetch(...request);
    };
  });
  await start(page, { src: "/fortune", backend: "webgl2" });
  const files = [...new Set(server.asked)]
    .filter((path) => path.startsWith("/fortune"))
    .map((path) => join(scratch, path));
  const bytes = files.reduce(
    (sum, file) => sum + (/\.(js|wasm)$/.test(file) ? compressed(file) : readFileSync(file).length),
    0,
  );
  t.diagnostic(`${bytes} bytes in ${files.length} files`);
  assert.ok(bytes < 3e6);
});
