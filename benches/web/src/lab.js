// What every benchmark needs: exports in a scratch folder, and pages that show them.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { buildSync } from "esbuild";
import { chromium } from "playwright-core";
import { LAUNCH_OPTIONS, serve } from "../../../player/package/test/chromium.js";

/** @import { BrowserContextOptions, CDPSession, JSHandle, Page } from "playwright-core" */

/**
 * @template Module
 * @typedef {{ page: Page, session: CDPSession, module: JSHandle<Module> }} Tab
 */

export const ROOT = resolve(import.meta.dirname, "../../..");
const MYRIO = resolve(process.env.MYRIO ?? assert.fail("set MYRIO to a myrio"));

const scratch = mkdtempSync(join(tmpdir(), "myrio-bench-"));
const site = await serve(scratch);
export const browser = await chromium.launch(LAUNCH_OPTIONS);

export async function close() {
  await browser.close();
  site.close();
  rmSync(scratch, { recursive: true });
}

/**
 * Returns its address.
 * @param {string} project
 * @param {string} name
 */
export function exportSite(project, name) {
  execFileSync(MYRIO, ["export", project, "--out", join(scratch, name), "--web"], { stdio: "pipe" });
  return `/${name}`;
}

/**
 * Makes and exports a project. Returns the addresses of the export and of the art as it came.
 * @param {string} name
 * @param {string} art A folder in `MYRIO_ASSETS`.
 * @param {Record<string, string>} files
 */
export function makeSite(name, art, files) {
  const assets = process.env.MYRIO_ASSETS ?? assert.fail(`set MYRIO_ASSETS to the folder that holds ${art}`);
  const project = join(scratch, `${name}-project`);
  mkdirSync(project);
  for (const file of readdirSync(join(assets, art))) cpSync(join(assets, art, file), join(project, file));
  for (const [file, text] of Object.entries(files)) writeFileSync(join(project, file), text);
  return { src: exportSite(project, name), art: `/${name}-project` };
}

/**
 * Opens a page with one of the modules of `page/`, and closes it after `use`.
 * @template Result
 * @param {string} name
 * @param {BrowserContextOptions} options
 * @param {(tab: Tab<any>) => Promise<Result>} use
 */
export async function withTab(name, options, use) {
  const entryPoints = [resolve(import.meta.dirname, "../page", name)];
  buildSync({ entryPoints, outdir: scratch, bundle: true, format: "esm" });
  const context = await browser.newContext(options);
  const page = await context.newPage();
  /** @type {Promise<never>} */
  const uncaught = new Promise((_, reject) => page.on("pageerror", reject));
  await page.goto(`${site.origin}/host.html`);
  const module = await page.evaluateHandle((name) => import(`/${name}`), name);
  const session = await context.newCDPSession(page);
  const result = await Promise.race([use({ page, session, module }), uncaught]);
  await context.close();
  return result;
}
