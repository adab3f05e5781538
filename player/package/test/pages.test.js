// The starter page, `myrio serve`, the custom element, the React example and the typed names.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { buildSync } from "esbuild";
import { GREEN, MYRIO, RED, ROOT, arcade, myrio, open, scratch, shows } from "./support.js";

const PACKAGE = join(ROOT, "player/package");
arcade("arcade");
myrio("export", "arcade", "--out", "site", "--web");

test("the starter page plays, keeps the project's name as text, and is the user's once it is edited", async (t) => {
  const page = await open(t, "/site/");
  await shows(page, [50, 100], RED);
  assert.equal(await page.title(), "Arcade </title><script>document.title = 'run'</script>");
  myrio("export", "arcade", "--out", "mine", "--web");
  const before = readdirSync(join(scratch, "mine"), { recursive: true });
  myrio("export", "arcade", "--out", "mine");
  assert.deepEqual(readdirSync(join(scratch, "mine"), { recursive: true }), before);
  writeFileSync(join(scratch, "mine/index.html"), "mine");
  myrio("export", "arcade", "--out", "mine", "--web");
  assert.equal(readFileSync(join(scratch, "mine/index.html"), "utf8"), "mine");
});

test("the element plays while it is in the document, and a move does not start it again", async (t) => {
  const page = await open(t, "/host.html");
  const found = await page.evaluate(async () => {
    await import("/site/myrio/element.js");
    const entered = () => new Promise((done) => addEventListener("myrio-entered", ({ detail }) => done(detail.bundle)));
    document.querySelector("#box").innerHTML = '<myrio-player src="site" tier="Low"></myrio-player>';
    const [element, first] = [document.querySelector("myrio-player"), await entered()];
    const { player } = element;
    await document.body.append(element);
    const isSame = element.player === player;
    element.setAttribute("scene", "garden");
    const second = await entered();
    await element.remove();
    return [first, isSame, second, element.player, element.shadowRoot.querySelector("canvas")];
  });
  assert.deepEqual(found, ["home", true, "garden", undefined, null]);
});

test("the React example plays in strict mode", async (t) => {
  const contents = `import { StrictMode } from "react"; import { createRoot } from "react-dom/client"; import { Game } from "./Game.tsx";
    createRoot(document.querySelector("#box")).render(<StrictMode><Game src="/site" /></StrictMode>);`;
  const [alias, nodePaths] = [{ "myriorama-player": join(PACKAGE, "src/player.js") }, [join(PACKAGE, "node_modules")]];
  const stdin = { contents, loader: "jsx", resolveDir: join(ROOT, "examples/react") };
  buildSync({
    stdin,
    alias,
    nodePaths,
    bundle: true,
    format: "esm",
    jsx: "automatic",
    tsconfigRaw: {},
    outfile: join(scratch, "app.js"),
  });
  const page = await open(t, "/host.html");
  await page.evaluate(() => import("/app.js"));
  await page.getByRole("button", { name: "Earn a coin" }).click();
  await page.getByText("Coins: 1").waitFor();
  assert.equal(await page.locator("canvas").count(), 1);
});

test("a name that the project does not have is a type error", () => {
  const complaints = (call) => {
    const source = `import { Player } from ${JSON.stringify(join(PACKAGE, "types/player.js"))};
      import { type Names, bundles, booleans } from "./site/names.js";
      const player = new Player<Names>(document.body, { scene: bundles.HOME }); ${call};`;
    writeFileSync(join(scratch, "game.mts"), source);
    const flags = ["--noEmit", "--strict", "--module", "nodenext", "game.mts"];
    return spawnSync(join(PACKAGE, "node_modules/.bin/tsc"), flags, { cwd: scratch, encoding: "utf8" }).stdout;
  };
  assert.equal(
    complaints('player.go("garden"); player.set("curtain", booleans.LOADED, true); player.onMessage("rung", () => {})'),
    "",
  );
  const wrong = complaints(
    'player.go("gardn");\nplayer.set("curtain", "loaded", 1);\nplayer.onMessage("rang", () => {})',
  );
  assert.equal(wrong.match(/error TS2345/g)?.length, 3, wrong);
});

test("serve reloads after an edit, shows errors, and answers a phone only with the token", async (t) => {
  const edit = arcade("served");
  const env = { ...process.env, XDG_DATA_HOME: join(scratch, "data") };
  const serving = spawn(MYRIO, ["serve", "served", "--port", "0", "--phone=127.0.0.1"], { cwd: scratch, env });
  t.after(() => serving.kill());
  let said = "";
  serving.stderr.on("data", (text) => (said += text));
  const lines = createInterface({ input: serving.stdout })[Symbol.asyncIterator]();
  const [own, phone] = [new URL((await lines.next()).value), new URL((await lines.next()).value)];
  const status = ({ port }, path, headers) =>
    new Promise((done) =>
      get({ host: "127.0.0.1", port, path, headers }, (answer) => done(answer.resume().statusCode)),
    );
  const asked = [
    status(phone, `${phone.pathname}bundle.ron`),
    status(phone, "/bundle.ron"),
    status(phone, `/${"0".repeat(32)}/bundle.ron`),
    status(own, "/myrio/../bundle.ron"),
    status(own, "/.myrio-export"),
    status(own, "/bundle.ron", { host: "elsewhere.example" }),
  ];
  assert.deepEqual(await Promise.all(asked), [200, 404, 404, 404, 404, 404]);

  const page = await open(t, phone.href);
  await shows(page, [50, 100], RED);
  assert.ok(said.includes("█"), "there is no QR code");
  edit("home.scene.ron", "art/red.svg", "art/<i>.svg");
  await page.getByText('there is no "art/<i>.svg"').waitFor();
  // A screenshot that a reload overtakes never comes back.
  const reloaded = page.waitForEvent("load");
  edit("home.scene.ron", "art/<i>.svg", "art/green.svg");
  await reloaded;
  await shows(page, [50, 100], GREEN);
});

test("with --attach, an editor hears the page's events and has its requests answered", async (t) => {
  arcade("attached");
  const env = { ...process.env, XDG_DATA_HOME: join(scratch, "data") };
  const serving = spawn(MYRIO, ["serve", "attached", "--port", "0", "--attach"], { cwd: scratch, env });
  t.after(() => serving.kill());
  const firstLine = async (input) => (await createInterface({ input })[Symbol.asyncIterator]().next()).value;
  const [invitation, address] = await Promise.all([serving.stderr, serving.stdout].map(firstLine));
  const [, port, token] = invitation.match(/127\.0\.0\.1:(\d+)\/(\w+)/);
  const [editor, heard] = [connect(port, "127.0.0.1"), []];
  t.after(() => editor.destroy());
  editor.on("data", (bytes) => heard.push(bytes)).on("error", () => {});
  editor.write(`myrio-attach ${myrio("--version").split(/\s/)[1]} ${token}`);
  const page = await open(t, address);
  const hears = async (words, prod) => {
    for (const began = Date.now(); !Buffer.concat(heard).includes(words); await page.waitForTimeout(200)) {
      assert.ok(Date.now() - began < 40_000, `the editor never heard ${words}`);
      await prod();
    }
  };
  await hears("rung", () => page.mouse.click(50, 100));
  // After its length, a request for the input Fire(entity: "who", trigger: "t").
  await hears('there is no entity "who"', () => editor.write(Buffer.from("\x08\0\0\0\x01\x01\x03who\x01t")));
  assert.equal((await fetch(new URL("serve/attach?guess-9", address), { method: "POST" })).status, 404);
});
