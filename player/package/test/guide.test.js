// The examples of docs/web.md, cut out of it and put together as it says.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, myrio, open, picture, scratch } from "./support.js";

const PACKAGE = join(ROOT, "player/package");
const GUIDE = readFileSync(join(ROOT, "docs/web.md"), "utf8");
const blocks = (language) => [...GUIDE.matchAll(`\`\`\`${language}\n([^]*?)\`\`\``)].map(([, code]) => code);
const write = (file, text) => writeFileSync(join(scratch, file), text);
const VIEW = { viewport: { width: 400, height: 520 } };

const [firstPage, elementPage] = blocks("html");
myrio("export", join(ROOT, "scenes/flight"), "--out", "site", "--web");

async function showsScenery(page) {
  for (const began = Date.now(); ;) {
    const { data } = await picture(page);
    const colors = new Set(Array.from({ length: data.length / 4 }, (_, pixel) => data.readUInt32LE(pixel * 4)));
    if (colors.size > 2000) return;
    assert.ok(Date.now() - began < 30_000, "the page shows no scenery");
  }
}

test("the page plays, takes its controls, follows the dragon, and counts jumps across visits", async (t) => {
  write("index.html", firstPage.replace("</script>", () => `${blocks("js").join("")}</script>`));
  const page = await open(t, "/", VIEW);
  const jumps = async () => Number(await page.locator("b", { hasText: /\d/ }).textContent());
  assert.equal(await jumps(), 0);

  // The scene's own detectors change the state too, so what is shown is collected rather than polled.
  await page.evaluate(() => {
    const status = document.querySelector("#status");
    const note = ({ addedNodes }) => (status.dataset.shown += addedNodes[0].data);
    new MutationObserver((changes) => changes.forEach(note)).observe(status, { childList: true });
  });
  await page.getByLabel("Rest").check();
  await page.locator("[data-shown*='State: Idle']").waitFor();
  await page.getByRole("button", { name: "Jump" }).click();
  await page.locator("[data-shown*='State: Jump']").waitFor();
  await showsScenery(page);

  const [box, badge] = await Promise.all(["#box", "b"].map((part) => page.locator(part).boundingBox()));
  assert.deepEqual([box.width, box.height], [300, 400]);
  // The dragon is at x = 340 of the design's 750.
  assert.ok(Math.abs(badge.x + badge.width / 2 - box.x - 136) < 2, `the badge is at ${badge.x}`);

  const before = await jumps();
  await page.reload();
  assert.ok(before > 0 && (await jumps()) >= before);
});

test("the element plays by itself", async (t) => {
  write("element.html", elementPage);
  await showsScenery(await open(t, "/element.html", VIEW));
});

test("the TypeScript is well typed, but for the line that it marks", () => {
  const paths = { "myriorama-player": [join(PACKAGE, "types/player.d.ts")] };
  const compilerOptions = { strict: true, noEmit: true, module: "preserve", target: "es2022", types: [], paths };
  write("game.ts", blocks("ts")[0]);
  write("tsconfig.json", JSON.stringify({ compilerOptions, files: ["game.ts"] }));
  const { status, stdout } = spawnSync(join(PACKAGE, "node_modules/.bin/tsc"), { cwd: scratch, encoding: "utf8" });
  assert.equal(status, 0, stdout);
});
