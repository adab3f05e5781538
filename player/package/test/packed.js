// The packed package in a fresh Vite app. It downloads Vite, so only scripts/release runs it. PACKAGE names the tarball.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { myrio, open, picture, scratch } from "./support.js";

const PACKAGE = resolve(process.env.PACKAGE ?? assert.fail("set PACKAGE to what `npm pack` made"));
const APP = {
  "package.json": `{ "private": true, "type": "module" }`,
  "index.html": `<!doctype html><link rel="icon" href="data:,"><body style="margin:0;display:flex">
    <div id="box" style="width:200px;height:300px"></div>
    <myrio-player src="game/" style="width:200px;height:300px"></myrio-player>
    <script type="module" src="./main.ts"></script>`,
  "main.ts": `import { Player } from "myriorama-player";
    import "myriorama-player/element";

    const seen: string[] = [];
    Object.assign(globalThis, { seen });
    document.querySelector("myrio-player")!.addEventListener("myrio-entered", () => seen.push("element"));
    const player = new Player(document.querySelector<HTMLElement>("#box")!, { src: "game/" });
    player.on("event", ({ name }) => seen.push(name));`,
};

test("a Vite app type-checks, builds, and plays a sample with the class and the element", async (t) => {
  const cwd = join(scratch, "app");
  const npm = (...words) => execFileSync("npm", words, { cwd, stdio: "inherit" });
  mkdirSync(cwd);
  Object.entries(APP).forEach(([name, text]) => writeFileSync(join(cwd, name), text));
  myrio("new", "flight", "--sample", "flight", "--no-git");
  myrio("export", "flight", "--out", "app/public/game", "--web");
  npm("install", "--ignore-scripts", "--no-audit", "--no-fund", "vite@8", "typescript@7", PACKAGE);
  npm("exec", "--", "tsc", "--strict", "--noEmit", "--module", "preserve", "--target", "es2022", "main.ts");
  npm("exec", "--", "vite", "build", "--base", "./");

  const page = await open(t, "/app/dist/");
  await page.waitForFunction(() => ["element", "Jump"].every((name) => globalThis.seen?.includes(name)));
  const { data, width } = await picture(page);
  const pixels = Array.from({ length: data.length / 4 }, (_, index) => data.readUInt32LE(index * 4));
  for (const half of [0, 1]) {
    const colours = new Set(pixels.filter((_, index) => Math.floor((index % width) / 200) === half));
    assert.ok(colours.size > 500, `half ${half} of the page has only ${colours.size} colours`);
  }
});
