// Real Chromium, against a static server on loopback. MYRIO names the program that exports.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";
import { LAUNCH_OPTIONS, serve } from "./chromium.js";

export const ROOT = resolve(import.meta.dirname, "../../..");
export const MYRIO = resolve(process.env.MYRIO ?? assert.fail("set MYRIO to a myrio, as scripts/test does"));
export const BACKENDS = ["webgl2", "webgpu"];
export const [RED, GREEN, BLUE, YELLOW, WHITE, BLACK] = ["f00", "0f0", "00f", "ff0", "fff", "000"].map((hex) =>
  [...hex].map((digit) => parseInt(digit, 16) * 17),
);

/** What the tests export goes in here, and the server serves it. */
export const scratch = mkdtempSync(join(tmpdir(), "myrio-web-"));

export const ENVIRONMENT = { ...process.env, XDG_DATA_HOME: join(scratch, "data") };

export function myrio(...words) {
  return execFileSync(MYRIO, words, {
    cwd: scratch,
    env: ENVIRONMENT,
    encoding: "utf8",
    stdio: "pipe",
    maxBuffer: 1 << 28,
  });
}

/** A copy of `tests/arcade`, with a function that edits it. */
export function arcade(name) {
  cpSync(join(ROOT, "tests/arcade"), join(scratch, name), { recursive: true });
  return (file, old, replacement) => {
    const text = readFileSync(join(scratch, name, file), "utf8");
    assert.ok(text.includes(old));
    writeFileSync(join(scratch, name, file), text.replace(old, replacement));
  };
}

/** The file of an asset of an export. */
export function fileOf(site, path) {
  const manifest = readFileSync(join(scratch, site, "bundle.ron"), "utf8");
  return manifest.slice(manifest.indexOf(`"${path}": (`)).match(/"([a-z]+-[0-9a-f]{16}\.[a-z.]+)"/)[1];
}

/** `meddle` may answer a request in its own way. */
export const server = { asked: [], meddle: undefined };
const site = await serve(scratch, (path, ...rest) => {
  server.asked.push(path);
  return server.meddle?.(path, ...rest);
});
export const ORIGIN = site.origin;
export const browser = await chromium.launch(LAUNCH_OPTIONS);

after(async () => {
  await browser.close();
  site.close();
  rmSync(scratch, { recursive: true });
});

/** A page that is closed with the test, which fails if anything in it is uncaught. */
export async function open(test, path, options = {}) {
  const context = await browser.newContext({ viewport: { width: 400, height: 300 }, ...options });
  const [page, uncaught] = [await context.newPage(), []];
  page.setDefaultTimeout(40_000);
  page.on("pageerror", (error) => uncaught.push(error.stack));
  test.after(async () => {
    Object.assign(server, { asked: [], meddle: undefined });
    await context.close();
    assert.deepEqual(uncaught, []);
  });
  await page.goto(new URL(path, ORIGIN).href);
  return page;
}

/** Makes `player` in the page, with its notices in `seen`. Returns the message of a failure to start. */
export function start(page, options) {
  return page.evaluate(async (options) => {
    const { Player } = await import(`${options.src}/myrio/player.js`);
    globalThis.player = new Player(document.querySelector("#box"), options);
    globalThis.seen = [];
    for (const type of ["event", "progress", "entered", "cover", "state", "stored", "recovered"]) {
      player.on(type, (notice) => seen.push({ type, ...notice }));
    }
    player.on("error", ({ code, message }) => seen.push({ type: "error", code, message }));
    return player.ready.catch((error) => error.message);
  }, options);
}

export function seenOf(page, type) {
  return page.evaluate((type) => seen.filter((notice) => notice.type === type), type);
}

export async function picture(page) {
  return PNG.sync.read(await page.screenshot({ scale: "css" }));
}

/** Waits until the pixel has that colour. */
export async function shows(page, [x, y], color) {
  for (const began = Date.now(); ;) {
    const { data, width } = await picture(page);
    const found = [0, 1, 2].map((channel) => data[(y * width + x) * 4 + channel]);
    if (found.every((channel, index) => Math.abs(channel - color[index]) <= 3)) return;
    assert.ok(Date.now() - began < 30_000, `(${x}, ${y}) is ${found}, and not ${color}`);
  }
}
