// Slow, missing and damaged files, and patches.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BLACK, GREEN, RED, WHITE, arcade, fileOf, myrio, open, seenOf, server, shows, start } from "./support.js";

const edit = arcade("arcade");
myrio("export", "arcade", "--out", "site", "--web");
for (const [from, to, old, color] of [
  ["site", "v2", "#f00", "#0f0"],
  ["v2", "v3", "#0f0", "#fff"],
]) {
  edit("art/red.svg", old, color);
  myrio("export", "arcade", "--out", to);
  myrio("patch", from, to, "--out", `${to}.zip`);
}
const options = { src: "/site", backend: "webgl2" };
const [BELL, GLOW] = [
  [25, 25],
  [125, 25],
];

const FAULTS = {
  missing: (response) => response.writeHead(404).end(),
  "a page in its place": (response) => response.end("<html>Sign in to this network</html>"),
  "cut short": (response, bytes) => response.end(bytes.subarray(0, bytes.length >> 1)),
  "dropped halfway": (response, bytes) => {
    response
      .writeHead(200, { "content-length": bytes.length })
      .write(bytes.subarray(0, bytes.length >> 1), () => response.destroy());
    return true;
  },
};

function spoil(name, fault) {
  server.meddle = (path, ...answer) => path.endsWith(name) && fault(...answer);
}

test("it waits for a slow file with progress, and tries again after a server's fault", async (t) => {
  const page = await open(t, "/host.html");
  let tries = 0;
  spoil(fileOf("site", "art/red.svg"), async (response) => {
    await new Promise((done) => setTimeout(done, 700));
    return tries++ === 0 && response.writeHead(503).end();
  });
  assert.equal(await start(page, options), undefined);
  await shows(page, BELL, RED);
  const left = (await seenOf(page, "progress")).map(({ loaded, total }) => total - loaded);
  assert.ok(
    tries === 2 && left.length > 2 && left.at(-1) === 0 && left.every((now, row) => !row || now <= left[row - 1]),
  );
});

for (const [name, fault] of Object.entries(FAULTS)) {
  test(`a file that is ${name}`, async (t) => {
    const page = await open(t, "/host.html");
    for (const [file, words] of [["bundle.ron"], [fileOf("site", "art/red.svg"), "art/red.svg"], [".wasm"]].reverse()) {
      spoil(file, fault);
      assert.match(await start(page, options), new RegExp(words ?? file));
      assert.deepEqual(
        (await seenOf(page, "error")).map(({ code }) => code),
        ["start"],
      );
      await page.evaluate(() => player.destroy());
    }
    spoil(fileOf("site", "art/yellow.svg"), fault);
    assert.equal(await start(page, options), undefined);
    await page.waitForFunction(() => seen.some(({ code, message }) => code === "asset" && message.includes("yellow")));
    await shows(page, GLOW, BLACK);

    spoil(fileOf("site", "garden.scene.ron"), fault);
    await assert.rejects(
      page.evaluate(() => player.go("garden", { cover: null })),
      /garden.scene.ron/,
    );
    await shows(page, BELL, RED);
    server.meddle = undefined;
    await page.evaluate(() => player.go("garden", { cover: null }));
    await shows(page, BELL, GREEN);
  });

  test(`a patch that is ${name} leaves a game that plays`, async (t) => {
    const page = await open(t, "/host.html");
    spoil("v3.zip", fault);
    assert.equal(await start(page, { ...options, patches: ["v2.zip", "v3.zip"] }), undefined);
    await shows(page, BELL, RED);
    assert.deepEqual(
      (await seenOf(page, "error")).map(({ code }) => code),
      ["patch"],
    );
  });
}

test("a load can be aborted, and its request is dropped", async (t) => {
  const page = await open(t, "/host.html");
  await start(page, options);
  const asked = new Promise((done) => spoil(fileOf("site", "art/green.svg"), (response) => (done(response), true)));
  const going = page.evaluate(() => {
    globalThis.controller = new AbortController();
    return player.go("garden", { signal: globalThis.controller.signal }).catch((error) => error.name);
  });
  const dropped = asked.then((response) => new Promise((done) => response.on("close", done)));
  await asked;
  await page.evaluate(() => globalThis.controller.abort());
  assert.equal(await going, "AbortError");
  await dropped;
  assert.equal(await page.evaluate(() => player.scene), "home");
});

test("a page that is left at any step of patching still plays, and crashes lead to the last good patches", async (t) => {
  const page = await open(t, "/host.html");
  const patches = ["v2.zip", "v3.zip"];
  for (const step of [
    "bundle.ron",
    "v2.zip",
    "v3.zip",
    fileOf("site", "home.scene.ron"),
    fileOf("site", "art/white.svg"),
  ]) {
    const reached = new Promise((done) => spoil(step, () => (done(), true)));
    start(page, { ...options, patches }).catch(() => {});
    await reached;
    server.meddle = undefined;
    await page.reload();
  }
  await start(page, { ...options, patches });
  await shows(page, BELL, WHITE);
  await page.reload();
  await start(page, { ...options, patches: ["v2.zip"] });
  await page.waitForFunction(() => Object.values(localStorage).join().includes("good"));
  for (let crashes = 0; crashes < 2; crashes++) {
    await page.reload();
    await start(page, { ...options, patches });
    // A page that has crashed gets to store nothing more.
    await page.evaluate(() => void (Storage.prototype.setItem = () => {}));
  }
  await page.reload();
  await start(page, { ...options, patches });
  await shows(page, BELL, GREEN);
  assert.match((await seenOf(page, "error"))[0].message, /safe mode: .* crashed at start 2 times/);
});
