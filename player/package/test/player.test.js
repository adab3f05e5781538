import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { BACKENDS, BLACK, BLUE, GREEN, RED, WHITE, YELLOW } from "./support.js";
import { arcade, myrio, open, scratch, seenOf, server, shows, start } from "./support.js";

arcade("arcade");
myrio("export", "arcade", "--out", "site", "--web");
const src = "/site";
const [BELL, DOOR, GLOW, VEIL, EMPTY] = [
  [25, 25],
  [75, 25],
  [125, 25],
  [175, 25],
  [175, 75],
];

for (const backend of BACKENDS) {
  test(`${backend}: draws over the page, takes taps, and changes scene under the cover`, async (t) => {
    const page = await open(t, "/host.html");
    assert.equal(await start(page, { src, backend, transparent: true, manual: true }), undefined);
    for (const [at, color] of [
      [BELL, RED],
      [GLOW, YELLOW],
      [EMPTY, [0, 68, 136]],
      [VEIL, [102, 102, 102]],
    ]) {
      await shows(page, at, color);
    }
    assert.deepEqual(
      server.asked.filter((path) => path.endsWith(".wasm")).map((path) => path.includes(backend)),
      [true],
    );
    await page.mouse.click(...DOOR);
    await shows(page, DOOR, BLUE);
    await shows(page, BELL, RED);
    await page.waitForFunction(() => (player.advance(0.1), seen.some(({ stage }) => stage === "removed")));
    await shows(page, BELL, GREEN);
    const told = await page.evaluate(() =>
      seen.filter(({ type }) => /cover|entered|error/.test(type)).map((it) => it.stage ?? it.bundle),
    );
    assert.deepEqual(told, ["home", "start", "loop", "garden", "end", "removed"]);
  });

  test(`${backend}: a large picture that comes during play is copied in strips, and shrinks smoothly`, async (t) => {
    const page = await open(t, "/host.html");
    await start(page, { src, backend });
    await shows(page, BELL, RED);
    await page.evaluate(async () => {
      globalThis.copies = [];
      const count = (owner, name, heightOf) => {
        const copy = owner.prototype[name];
        owner.prototype[name] = function (...given) {
          globalThis.copies.push(heightOf(given));
          return copy.apply(this, given);
        };
      };
      count(GPUQueue, "copyExternalImageToTexture", ([{ source }]) => source.height);
      count(WebGL2RenderingContext, "texSubImage2D", (given) => given.at(-1).height);
      const canvas = new OffscreenCanvas(1500, 1401);
      const fill = (fillStyle, ...area) => Object.assign(canvas.getContext("2d"), { fillStyle }).fillRect(...area);
      fill("#0f0", 0, 0, 750, 700);
      fill("#00f", 750, 0, 750, 700);
      fill("#ffff0080", 0, 700, 750, 701);
      for (let x = 750; x < 1500; x++) fill(x % 2 ? "#fff" : "#000", x, 700, 1, 701);
      await player.replaceImage("home", "art/red.svg", await canvas.convertToBlob());
    });
    await shows(page, [12, 12], GREEN);
    await shows(page, [37, 12], BLUE);
    await shows(page, [12, 37], [128, 128, 0]);
    await shows(page, [37, 37], [128, 128, 128]);
    const strips = (await page.evaluate(() => globalThis.copies)).filter(Boolean);
    assert.deepEqual(strips, [350, 350, 350, 350, 1]);
  });

  test(`${backend}: a photograph that was taken sideways is shown upright`, async (t) => {
    const page = await open(t, "/host.html");
    await start(page, { src, backend });
    await page.evaluate(async () => {
      const canvas = new OffscreenCanvas(1600, 800);
      Object.assign(canvas.getContext("2d"), { fillStyle: "#0f0" }).fillRect(0, 0, 800, 800);
      Object.assign(canvas.getContext("2d"), { fillStyle: "#00f" }).fillRect(800, 0, 800, 800);
      const jpeg = await canvas.convertToBlob({ type: "image/jpeg", quality: 1 });
      const turnRight = "ffe10022 457869660000 4d4d002a00000008 0001 011200030000000100060000 00000000";
      const exif = Uint8Array.from(turnRight.match(/\w\w/g), (byte) => parseInt(byte, 16));
      await player.replaceImage("home", "art/red.svg", new Blob([jpeg.slice(0, 2), exif, jpeg.slice(2)]));
    });
    await shows(page, [40, 10], GREEN);
    await shows(page, [10, 40], BLUE);
    assert.deepEqual([await seenOf(page, "error"), await seenOf(page, "recovered")], [[], []]);
  });

  test(`${backend}: goes on after its context is lost`, async (t) => {
    const page = await open(t, "/host.html");
    await page.evaluate(() => {
      const { requestDevice } = GPUAdapter.prototype;
      GPUAdapter.prototype.requestDevice = async function (...options) {
        return (globalThis.device = await requestDevice.apply(this, options));
      };
    });
    await start(page, { src, backend, store: { coins: 4 } });
    for (const count of [1, 2]) {
      await page.evaluate(() => {
        globalThis.device?.destroy();
        document.querySelector("canvas").getContext("webgl2")?.getExtension("WEBGL_lose_context").loseContext();
      });
      await page.waitForFunction((count) => seen.filter(({ type }) => type === "recovered").length === count, count);
      await shows(page, BELL, RED);
    }
    assert.deepEqual([await page.evaluate(() => player.getStored("coins")), await seenOf(page, "error")], [4, []]);
  });

  test(`${backend}: 100 players come and go, and memory stays flat`, async (t) => {
    const page = await open(t, "/host.html");
    const session = await page.context().newCDPSession(page);
    await page.evaluate(() => {
      globalThis.made = [];
      const { instantiate } = WebAssembly;
      WebAssembly.instantiate = async (...given) => {
        const instance = await instantiate(...given);
        globalThis.made.push(new WeakRef(instance.exports.memory));
        return instance;
      };
    });
    const cycle = async (count) => {
      await page.evaluate(
        async ([options, count]) => {
          const { Player } = await import("/site/myrio/player.js");
          for (let made = 0; made < count; made++) {
            const player = new Player(document.querySelector("#box"), options);
            // Every tenth is destroyed before it has started.
            await (made % 10 === 9 ? new Promise((done) => setTimeout(done, made)) : player.ready);
            if (player.destroy().length > 0) throw new Error("something is still alive");
          }
          for (let round = 0; round < 5; round++)
            await new Promise((done) => setTimeout(() => done(globalThis.gc()), 100));
        },
        [{ src, backend }, count],
      );
      await session.send("HeapProfiler.collectGarbage");
      const instances = await page.evaluate(() => globalThis.made.filter((memory) => memory.deref()).length);
      const { nodes, jsEventListeners } = await session.send("Memory.getDOMCounters");
      return { instances, nodes, jsEventListeners, heap: (await session.send("Runtime.getHeapUsage")).usedSize };
    };
    const [early, late] = [await cycle(20), await cycle(80)];
    t.diagnostic(JSON.stringify({ early, late }));
    assert.ok((await page.evaluate(() => globalThis.made.length)) >= 90);
    assert.ok(late.instances <= 1 && late.heap - early.heap < 1e6);
    assert.ok(late.nodes <= early.nodes + 5 && late.jsEventListeners <= early.jsEventListeners + 5);
  });
}

for (const backend of BACKENDS) {
  test(`${backend}: GPU-compressed sprites look as plain ones do, also when cut out of their atlas`, async (t) => {
    const edit = arcade(`astc-${backend}`);
    edit("project.ron", "low: 0.5", "gpu_compressed: [Low]");
    edit("clerk.rhai", '"hush" =>', '"tile" => find("bell").add("Tiling"),\n"hush" =>');
    myrio("export", `astc-${backend}`, "--out", `astc-${backend}-site`, "--web");
    const page = await open(t, "/host.html");
    await start(page, { src: `/astc-${backend}-site`, backend, tier: "Low", transparent: true });
    await shows(page, BELL, RED);
    await shows(page, VEIL, [102, 102, 102]);
    const fetched = server.asked
      .filter((path) => path.includes("atlas-"))
      .map((path) => readFileSync(join(scratch, path)));
    assert.ok(fetched.length > 0 && fetched.every((bytes) => bytes.includes("ASTC")));
    await page.evaluate(() => (player.send("tile"), player.setField("bell", "Transform.position.y", 25)));
    await shows(page, [25, 75], RED);
    assert.deepEqual([await seenOf(page, "error"), await seenOf(page, "recovered")], [[], []]);
  });
}

test("the page and the scene exchange messages, values and states", async (t) => {
  const page = await open(t, "/host.html");
  await start(page, { src, store: { coins: 1 } });
  const value = { 名: ["<b>", 1.5, 2, true, null], inner: {} };
  const echo = (value) => new Promise((done) => (player.onMessage("echo", done), player.send("echo", value)));
  assert.deepEqual(await page.evaluate(echo, value), value);
  assert.equal(
    await page.evaluate(() => new Promise((done) => (player.watch("coins", done), player.send("earn", 2)))),
    3,
  );
  await page.mouse.click(...BELL);
  await page.waitForFunction(() =>
    seen.some(({ name, value, entity }) => name === "rung" && value === 7 && entity === "bell"),
  );
  await page.evaluate(() => {
    player.setState("tutorial");
    player.pause();
    player.resume();
    for (const hidden of [true, false]) {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }
  });
  const states = (await seenOf(page, "state")).map(({ state }) => state);
  assert.deepEqual(states, ["tutorial", "paused", "tutorial", "background", "tutorial"]);
  await assert.rejects(
    page.evaluate(() => player.fire("bel", "x")),
    /bel/,
  );
  await assert.rejects(
    page.evaluate(() => player.send("echo", NaN)),
    /NaN cannot be given/,
  );
  await page.evaluate(() => player.setField("bell", "Transform.position", [175, 25, 0]));
  await shows(page, EMPTY, RED);
});

test("effects switch off, prefabs load and spawn, and a picture is replaced by its key", async (t) => {
  const page = await open(t, "/host.html");
  await start(page, { src, backend: "webgl2", effectsOff: ["glow"] });
  await shows(page, GLOW, BLACK);
  const id = await page.evaluate(async () => {
    player.setEffect("glow", true);
    const canvas = new OffscreenCanvas(2, 2);
    Object.assign(canvas.getContext("2d"), { fillStyle: "#0f0" }).fillRect(0, 0, 2, 2);
    await player.replaceImage("home", "art/red.svg", await canvas.convertToBlob());
    await player.load("prizes");
    return player.spawn("prizes/coin.prefab.ron");
  });
  for (const [at, color] of [
    [GLOW, YELLOW],
    [[5, 5], GREEN],
    [
      [25, 75],
      [255, 0, 255],
    ],
  ])
    await shows(page, at, color);
  await page.evaluate((id) => player.despawn(id), id);
  await shows(page, [25, 75], BLACK);
});

test("it follows its box and the pixel ratio, and converts between entities and CSS", async (t) => {
  const page = await open(t, "/host.html", { deviceScaleFactor: 3 });
  await start(page, { src, backend: "webgl2" });
  await page.evaluate(
    () => (document.querySelector("#box").style.cssText = "width:300px;height:250px;margin-left:40px"),
  );
  await page.waitForFunction(() => document.querySelector("canvas").width === 600);
  assert.deepEqual(await page.evaluate(() => player.positionOf("door")), { x: 152.5, y: 87.5 });
  assert.deepEqual(await page.evaluate(() => player.hitTest(152.5, 87.5)), { point: [75, 75], entity: "door" });
  await shows(page, [152, 87], WHITE);
  await page.evaluate(() => (document.querySelector("#box").style.cssText = "width:100px"));
  await page.waitForFunction(() => document.querySelector("canvas").height === 100);
});

test("a touch that the scene does not take scrolls the page", async (t) => {
  const page = await open(t, "/host.html", { hasTouch: true, isMobile: true });
  await start(page, { src, backend: "webgl2" });
  const session = await page.context().newCDPSession(page);
  const swipe = async (x) => {
    for (const [type, y] of [["Start", 45], ["Move", 35], ["Move", 20], ["Move", 5], ["End"]]) {
      await session.send("Input.dispatchTouchEvent", { type: `touch${type}`, touchPoints: y ? [{ x, y }] : [] });
      await page.evaluate(() => new Promise(requestAnimationFrame));
    }
  };
  await swipe(BELL[0]);
  await page.waitForFunction(() => seen.some(({ name }) => name === "rung"));
  assert.equal(await page.evaluate(() => scrollY), 0);
  await swipe(VEIL[0]);
  await page.waitForFunction(() => scrollY > 0);
});

test("sounds are decoded and played at their volumes, until sound is switched off", async (t) => {
  const page = await open(t, "/host.html");
  await page.evaluate(() => {
    globalThis.heard = [];
    const { connect, stop } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.connect = function (node) {
      globalThis.heard.push([this.buffer.duration.toFixed(2), node.gain.value, this.loop].join());
      return connect.call(this, node);
    };
    AudioBufferSourceNode.prototype.stop = function () {
      if (this.loop) globalThis.heard.push("stop");
      stop.call(this);
    };
  });
  await start(page, { src, backend: "webgl2" });
  await page.evaluate(() => player.send("hum"));
  await page.waitForFunction(() => globalThis.heard.length === 1);
  await page.mouse.click(...BELL);
  await page.waitForFunction(() => globalThis.heard.length === 2);
  await page.evaluate(() => player.setSound(false));
  await page.waitForFunction(() => globalThis.heard.length === 3);
  assert.deepEqual(await page.evaluate(() => globalThis.heard), ["0.10,0.25,true", "0.10,0.5,false", "stop"]);
});

test("without WebGPU it takes WebGL2, and without either it shows the poster", async (t) => {
  const page = await open(t, "/host.html");
  const poster =
    "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 1'><path d='M0 0h2v1H0' fill='blue'/></svg>";
  for (const backend of ["webgpu", "webgl2"]) {
    await start(page, { src, poster });
    assert.equal(await page.evaluate(() => player.backend), backend);
    await shows(page, BELL, RED);
    await page.evaluate(() => (player.destroy(), delete Navigator.prototype.gpu));
  }
  await page.evaluate(() => (HTMLCanvasElement.prototype.getContext = () => null));
  assert.ok(await start(page, { src, poster }));
  assert.deepEqual(
    (await seenOf(page, "error")).map(({ code }) => code),
    ["graphics"],
  );
  await shows(page, BELL, BLUE);
});

test("a slip in an option is named, and letter case does not matter", async (t) => {
  const page = await open(t, "/host.html");
  for (const [options, words] of [
    [{ teir: "Low" }, /options has no "teir"/],
    [{ cache: { enable: true } }, /options.cache has no "enable"/],
    [{ patches: "2.zip" }, /options.patches cannot be "2.zip"; expected a list/],
    [{ schedule: { start: 0, end: 9 } }, /options.schedule.now cannot be undefined/],
  ]) {
    await assert.rejects(start(page, { src, ...options }), words);
  }
  await start(page, { src, tier: "low" });
  await shows(page, GLOW, BLACK);
  await assert.rejects(
    page.evaluate(() => player.on("enterd", () => {})),
    /entered/,
  );
  await assert.rejects(
    page.evaluate(() => player.spawn("prizes/coin.prefab.ron")),
    /in the bundle "prizes"/,
  );
  await assert.rejects(
    page.evaluate(() => player.replaceImage("home", "art/red.svg", new Blob(["<html>"]))),
    /to replace "art.red.svg" is not a Blob of a PNG/,
  );
  assert.equal(
    await page.evaluate(() =>
      new player.constructor(document.body, { src: "no", onError() {} }).ready.catch((error) => error.code),
    ),
    "start",
  );
});
