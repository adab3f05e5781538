// How the tests and the benchmarks start Chromium, and the static server on loopback that it reads from.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";

/** @import { ServerResponse } from "node:http" */

const programs = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)));

/** For Playwright's `launch`. */
export const LAUNCH_OPTIONS = {
  executablePath: process.env.CHROMIUM ?? programs.find(existsSync) ?? assert.fail("there is no Chromium"),
  args: [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--enable-unsafe-webgpu",
    "--use-webgpu-adapter=swiftshader",
    "--enable-features=Vulkan",
    "--use-vulkan=swiftshader",
    "--js-flags=--expose-gc",
    "--disable-quic",
  ],
};

const HOST_PAGE = `<!doctype html><meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">
<body style="margin:0;background:#048;height:3000px"><div id="box" style="width:200px;height:100px"></div>`;

/**
 * Serves a folder, and `/host.html`. Like a plain host, it knows no type for wasm.
 * @param {string} folder
 * @param {(path: string, response: ServerResponse, bytes: Buffer | string | false) => unknown} [meddle]
 *   Returns whether it has answered the request in its own way.
 */
export async function serve(folder, meddle) {
  const listener = createServer(async (request, response) => {
    const path = new URL(request.url ?? "", "http://localhost").pathname.replace(/\/$/, "/index.html");
    const bytes =
      path === "/host.html" ? HOST_PAGE : existsSync(join(folder, path)) && readFileSync(join(folder, path));
    if (await meddle?.(path, response, bytes)) return;
    const type = { ".html": "text/html", ".js": "text/javascript" }[extname(path)] ?? "application/octet-stream";
    response.writeHead(bytes ? 200 : 404, { "content-type": type }).end(bytes || "");
  });
  await new Promise((done) => listener.listen(0, "127.0.0.1", () => done(undefined)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (listener.address());
  const close = () => {
    listener.closeAllConnections();
    listener.close();
  };
  return { origin: `http://127.0.0.1:${port}`, close };
}
