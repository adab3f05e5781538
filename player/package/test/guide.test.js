// The examples of docs/web.md, cut out of it and put together as it says.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { blocks } from "./guide.js";
import { ROOT, myrio, open, picture, scratch } from "./support.js";

const PACKAGE = join(ROOT, "player/package");
const write = (file, text) => writeFileSync(join(scratch, file), text);
const VIEW = { viewport: { width: 400, height: 520 } };

const [firstPage, elementPage] = blocks("html");
myrio("export", join(ROOT, "scenes/flight"), "--out", "site", "--web");

test("the page plays, takes its controls, follows the dragon, and counts jumps across visits", async (t) => {
  // With time in the test's hands, the scene's own detectors are never reached.
  const [head, tail] = firstPage.replace("onError:", "manual: true, onError:").split("</script>");
  write("index.html", `${head}${blocks("js").join("")}globalThis.player = player;</script>${tail}`);
  const page = await open(t, "/", VIEW);
  const shownAfter = async (seconds) => {
    await page.waitForFunction(() => globalThis.player);
    // What a listener stores is announced by the step after.
    await page.evaluate((seconds) => [seconds, 0].forEach((step) => player.advance(step)), seconds);
    return page.locator("#status, b").allTextContents();
  };
  assert.equal((await shownAfter(0))[1], "0");

  const [box, badge] = await Promise.all(["#box", "b"].map((part) => page.locator(part).boundingBox()));
  assert.deepEqual([box.width, box.height], [300, 400]);
  // The dragon is at x = 340 of the design's 750.
  assert.ok(Math.abs(badge.x + badge.width / 2 - box.x - 136) < 1, `the badge is at ${badge.x}`);

  await page.getByLabel("Rest").check();
  assert.deepEqual(await shownAfter(0.1), ["State: Idle", "0"]);
  await page.getByRole("button", { name: "Jump" }).click();
  assert.deepEqual(await shownAfter(0.1), ["State: Jump", "1"]);

  const { data } = await picture(page);
  const colors = new Set(Array.from({ length: data.length / 4 }, (_, pixel) => data.readUInt32LE(pixel * 4)));
  assert.ok(colors.size > 2000, "the page shows no scenery");

  await page.reload();
  assert.equal((await shownAfter(0))[1], "1");
});

test("the element starts by itself", async (t) => {
  write("element.html", elementPage);
  const page = await open(t, "/element.html", VIEW);
  const scene = await page.locator("myrio-player").evaluate(async ({ player }) => {
    await player.ready;
    player.pause();
    return player.scene;
  });
  assert.equal(scene, "main");
  assert.equal((await page.locator("myrio-player").boundingBox()).height, 400);
});

test("the TypeScript is well typed, until a name is wrong", () => {
  const paths = { "myriorama-player": [join(PACKAGE, "types/player.d.ts")] };
  const compilerOptions = { strict: true, noEmit: true, module: "preserve", target: "es2022", types: [], paths };
  cpSync(join(scratch, "site/names.ts"), join(scratch, "names.ts"));
  write("tsconfig.json", JSON.stringify({ compilerOptions, files: ["game.ts"] }));
  const check = (code) => {
    write("game.ts", code);
    return spawnSync(join(PACKAGE, "node_modules/.bin/tsc"), { cwd: scratch, encoding: "utf8" });
  };
  const { status, stdout } = check(blocks("ts")[0]);
  assert.equal(status, 0, stdout);
  assert.match(check(blocks("ts")[0].replace("triggers.JUMP", '"leap"')).stdout, /TS2345.*leap/);
});
