// The sample games, played to their ends with the real mouse and keys, and confirmed on the desktop.

import assert from "node:assert/strict";
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { DESIGN, perform } from "./recording.js";
import { ROOT, myrio, open, scratch, seenOf, start } from "./support.js";

const SCALE = 0.2;
const viewport = { width: DESIGN.width * SCALE, height: DESIGN.height * SCALE };

async function begin(t, options) {
  const page = await open(t, "/host.html", { viewport });
  await page.evaluate(() => (document.querySelector("#box").style.cssText = "width:100vw;height:100vh"));
  assert.equal(await start(page, { backend: "webgl2", manual: true, touches: "all", ...options }), undefined);
  return page;
}

function play(page, recording) {
  return perform(page, recording, SCALE, (seconds) => page.evaluate((seconds) => player.advance(seconds), seconds));
}

for (const [game, seed] of Object.entries({ ring_toss: 7, runner: 0, sorter: 0 })) {
  test(`${game} is played to its end, and the desktop confirms its score`, async (t) => {
    myrio("export", join(ROOT, "scenes", game), "--out", game, "--web");
    const page = await begin(t, { src: `/${game}`, seed, records: true, tier: "Low" });
    await play(page, `${game}/tests/round.test.ron`);
    const [state, score, round] = await page.evaluate(() => [player.state, player.getStored("score"), player.round()]);
    t.diagnostic(`score ${score}`);
    assert.ok(state === "over" && score > 0, `it is ${state}, with ${score}`);
    assert.deepEqual(await seenOf(page, "error"), []);
    writeFileSync(join(scratch, "round.ron"), round);
    const replayed = JSON.parse(myrio("replay", game, "round.ron", "--tier", "high"));
    assert.deepEqual([replayed.state, replayed.stored.score, replayed.seed], ["over", score, seed]);
  });
}

test("fortune goes from home through a whole journey and back, and its host page rejoins one", async (t) => {
  myrio("export", join(ROOT, "scenes/fortune"), "--out", "fortune", "--web");
  const page = await begin(t, { src: "/fortune", tier: "Low" });
  const isUncoveredIn = (scene) =>
    page.waitForFunction((scene) => {
      player.advance(0.25);
      return player.scene === scene && seen.findLast(({ type }) => type === "cover")?.stage === "removed";
    }, scene);
  await play(page, "fortune/tests/home.test.ron");
  await isUncoveredIn("travel");
  await page.evaluate(() => player.advance(50));
  const [chest, home] = [
    [375, 420],
    [263, 200],
  ];
  for (const [x, y] of [chest, home]) {
    await page.evaluate(() => player.advance(4));
    await page.mouse.click(x * SCALE, (DESIGN.height - y) * SCALE);
  }
  await isUncoveredIn("home");
  const told = (await seenOf(page, "event")).filter(({ event }) => event === "message").map(({ name }) => name);
  assert.ok(told.includes("chest"), told.join());
  assert.deepEqual(await seenOf(page, "error"), []);

  cpSync(join(ROOT, "examples/fortune"), join(scratch, "fortune"), { recursive: true });
  await page.evaluate(() => {
    localStorage.setItem("fortune-journey", JSON.stringify({ count: 2, start: Date.now() / 1000 - 30, eggs: [] }));
  });
  await page.goto(new URL("/fortune/", page.url()).href);
  await page.getByText(/Rejoined/).waitFor();
});

test("a heap of bodies falls bit for bit as it does on the desktop", async (t) => {
  const shapes = ["Box()", "Sphere()", "Capsule()"];
  const bodies = Array.from({ length: 15 }, (_, index) => {
    const place = `Transform(position: (${(index % 4) / 5}, ${index + 1}, ${(index % 3) / 7}), rotation: (${index * 9}, 0, 30))`;
    return `(id: "b${index}", components: [${place}, Body(), Collider(shape: ${shapes[index % 3]}, bounce: 0.4)])`;
  });
  mkdirSync(join(scratch, "heap"));
  writeFileSync(join(scratch, "heap/project.ron"), 'Project(version: 1, start: "main.scene.ron")');
  const scene = `Scene(version: 1, entities: [(id: "floor", components: [Collider(shape: Plane)]), ${bodies}])`;
  writeFileSync(join(scratch, "heap/main.scene.ron"), scene);
  myrio("export", "heap", "--out", "heap-site", "--web");
  const watches = bodies.flatMap((_, index) => ["--watch", `b${index}/Transform.position`]);
  const trace = myrio("trace", "heap-site", "--seconds", "6", "--fps", "1/6", ...watches);
  const lines = trace
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const expected = lines.filter(({ t, event }) => t === 6 && event === "watch").map(({ value }) => value);
  const page = await begin(t, { src: "/heap-site" });
  const found = await page.evaluate(() => {
    player.advance(6);
    return Array.from({ length: 15 }, (_, index) => player.get(`b${index}`, "Transform.position"));
  });
  assert.deepEqual(found, expected);
  assert.ok(lines.length > 100 && found.every(([, height]) => height < 3));
});
