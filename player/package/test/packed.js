// The packed package in a fresh Vite app. It downloads Vite, so only scripts/release runs it. PACKAGE names the tarball.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { blocks } from "./guide.js";
import { myrio, open, picture, scratch } from "./support.js";

const PACKAGE = resolve(process.env.PACKAGE ?? assert.fail("set PACKAGE to what `npm pack` made"));
const APP = {
  "package.json": `{ "private": true, "type": "module" }`,
  "index.html": `<!doctype html><link rel="icon" href="data:,"><body style="margin:0;display:flex">
    <myrio-player src="site/" style="width:200px;height:300px"></myrio-player>
    <script type="module" src="./src/main.ts"></script>`,
  // The guide's example, beside the element, with time in the test's hands.
  "src/main.ts": `import "myriorama-player/element";
    import type { PlayerElement } from "myriorama-player/element";

    const element = document.querySelector<PlayerElement>("myrio-player")!;
    element.options = { manual: true };
    ${blocks("ts")[0].replace("300px", "200px").replace("{ src:", "{ manual: true, src:")}
    const seen: string[] = [];
    player.on("event", ({ name }) => seen.push(name));
    await element.player!.ready;
    [player, element.player!].forEach((each) => each.advance(0.5));
    Object.assign(globalThis, { seen });`,
};

test("a Vite app type-checks, builds, and plays a sample with the class and the element", async (t) => {
  const cwd = join(scratch, "app");
  const npm = (...words) => execFileSync("npm", words, { cwd, stdio: "inherit" });
  mkdirSync(join(cwd, "src"), { recursive: true });
  Object.entries(APP).forEach(([name, text]) => writeFileSync(join(cwd, name), text));
  myrio("new", "flight", "--sample", "flight", "--no-git");
  myrio("export", "flight", "--out", "app/public/site", "--web");
  cpSync(join(cwd, "public/site/names.ts"), join(cwd, "src/names.ts"));
  npm("install", "--ignore-scripts", "--no-audit", "--no-fund", "vite@8", "typescript@7", PACKAGE);
  npm("exec", "--", "tsc", "--strict", "--noEmit", "--module", "preserve", "--target", "es2022", "src/main.ts");
  npm("exec", "--", "vite", "build", "--base", "./");

  const page = await open(t, "/app/dist/");
  await page.waitForFunction(() => globalThis.seen);
  assert.ok((await page.evaluate(() => seen)).includes("Jump"));
  // Later pictures are still coming.
  for (const began = Date.now(); ;) {
    const { data, width } = await picture(page);
    const halves = [new Set(), new Set()];
    for (let at = 0; at < data.length; at += 4) halves[Number((at / 4) % width >= 200)].add(data.readUInt32LE(at));
    if (halves.every((colours) => colours.size > 500)) break;
    assert.ok(Date.now() - began < 30_000, `the players show ${halves.map(({ size }) => size)} colours`);
  }
});
