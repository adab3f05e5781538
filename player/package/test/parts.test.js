// A player that export has cut down to one game plays it as the whole player and the desktop do.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PARTS, PLUGINS, exported, playerOf } from "./parts.js";
import { BACKENDS, ENVIRONMENT, MYRIO, ROOT, myrio, open, picture, scratch, seenOf, server, start } from "./support.js";

const SECONDS = 1.75;
writeFileSync(join(scratch, "tap.inputs.ron"), "Inputs(version: 1, inputs: [(0.4, Tap(at: (100, 50)))])");

async function play(t, site, options) {
  const page = await open(t, "/host.html", { viewport: { width: 200, height: 100 } });
  await page.evaluate(() => (document.querySelector("#box").style.cssText = "width:200px;height:100px"));
  assert.equal(await start(page, { src: `/${site}`, manual: true, ...options }), undefined);
  await page.evaluate(() => player.advance(0.4));
  await page.mouse.click(100, 50);
  await page.evaluate((seconds) => player.advance(seconds), SECONDS - 0.4);
  return page;
}

/** Pictures come a frame or more after play begins. */
async function drawn(page, isRight) {
  for (const began = Date.now(); ;) {
    const { data } = await picture(page);
    if (isRight(data)) return data;
    assert.ok(Date.now() - began < 30_000, "it never drew what it should");
  }
}

/** Seeded, so that parts are also tried beside each other. */
function mixture(seed) {
  const isChosen = () => (seed = (seed * 48271) % 2147483647) % 4 === 0;
  const chosen = Object.entries(PARTS).filter(isChosen);
  return [chosen.map(([name]) => name).join(" and "), chosen.map(([, game]) => game)];
}

const alone = Object.entries({ ...PARTS, ...PLUGINS }).map(([name, game]) => [name, [game]]);
for (const [index, [name, games]] of [...alone, ...[11, 222, 3333, 44444].map(mixture)].entries()) {
  const backend = BACKENDS[index % BACKENDS.length];
  test(`${backend}: the player for ${name} does all that the whole one does`, async (t) => {
    const site = exported(name, ...games);
    assert.ok(playerOf(site, backend)[0].length < playerOf(site, `${backend}-whole`)[0].length);
    const trace = myrio("trace", site, "--seconds", `${SECONDS}`, "--inputs", "tap.inputs.ron").split("\n");
    const expected = trace.filter(Boolean).map((line) => ({ type: "event", ...JSON.parse(line), bundle: "main" }));
    const pages = [await play(t, site, { backend }), await play(t, site, { backend, records: true })];
    assert.equal(new Set(server.asked.filter((path) => path.endsWith(".wasm"))).size, 2);
    const whole = await drawn(pages[1], (data) => data.some((channel, index) => channel !== data[index % 4]));
    await drawn(pages[0], (data) => data.equals(whole));
    for (const page of pages) {
      assert.deepEqual(await seenOf(page, "event"), expected);
      assert.deepEqual(await seenOf(page, "error"), []);
    }
  });
}

for (const name of ["actions", "anchors", "blends", "models"]) {
  test(`a player without ${name} says so, when it is given a later bundle that has them`, async (t) => {
    const site = exported(`stale ${name}`, PARTS.animators);
    cpSync(join(scratch, exported(`later ${name}`, PARTS[name])), join(scratch, site), {
      recursive: true,
      filter: (path) => !path.endsWith("players.json"),
    });
    const failure = await start(await open(t, "/host.html"), { src: `/${site}`, backend: "webgl2" });
    assert.match(failure, /exported without the code for .*; publish a whole new web export/);
  });
}

for (const [name, game] of Object.entries({
  particles: PARTS.particles,
  text: PLUGINS.text,
  scripts: PLUGINS.scripts,
})) {
  test(`a patch that brings ${name} ${name in PARTS ? "plays" : "puts the page in safe mode"}`, async (t) => {
    const site = exported(`before ${name}`, PARTS.sprites);
    myrio("patch", site, exported(`after ${name}`, game), "--out", `${name}.zip`);
    const page = await play(t, site, { backend: "webgl2", patches: [`/${name}.zip`] });
    const errors = (await seenOf(page, "error")).map(({ message }) => message).join();
    assert.equal(await page.evaluate(() => player.patches.length), name in PARTS ? 1 : 0);
    assert.match(errors, name in PARTS ? /^$/ : /safe mode: .*exported without the code for/s);
  });
}

test("exporting again without --web keeps a page's players right for the game", async (t) => {
  const site = exported("first", PARTS.sprites);
  exported("second", PARTS.particles);
  myrio("export", "projects/second", "--out", site);
  const page = await play(t, site, { backend: "webgl2" });
  assert.equal(await page.evaluate(() => player.get("0", "Particles.rate")), 50);
  await assert.rejects(
    page.evaluate(() => player.get("0", "Group.opacity")),
    /nothing in this game has a Group/,
  );
  await assert.rejects(
    page.evaluate(() => player.setSchedule({ start: 0, end: 2, now: 0, items: [{ id: 1, time: 1, kind: "egg" }] })),
    /evaluate: Error: the scene has no Terrain/,
  );
  await page.evaluate(() => player.setField("0", "Visibility.visible", false));
  assert.equal(await page.evaluate(() => player.get("0", "Visibility.visible")), false);
});

test("export says what a player has, and names the line of a script that makes it take everything", () => {
  const said = (name, game) => {
    const words = ["export", `projects/${exported(name, game)}`, "--out", name, "--web"];
    return spawnSync(MYRIO, words, { cwd: scratch, env: ENVIRONMENT, encoding: "utf8" }).stderr;
  };
  assert.match(said("open", PLUGINS["scripts that add anything"]), /^builder.rhai:1: .* every part and plugin/);
  assert.match(said("closed", PLUGINS.scripts), /^The player has: scripts, rhai\nExported/);
});

test("a player does not name the folder that it was built in", () => {
  assert.ok(!playerOf(exported("named", PARTS.sprites), "webgl2-whole")[0].includes(ROOT));
});
