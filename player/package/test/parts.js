// Tiny games, each of which uses one part of the runtime or one plugin, and as little else as it can.

import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";
import { PNG } from "pngjs";
import { ROOT, myrio, scratch } from "./support.js";

const RED = 'Sprite(image: "art/red.svg")';
const at = (x, y, scale = 1) => `Transform(position: (${x}, ${y}, 1), scale: (${scale}, ${scale}, ${scale}))`;
const MIDDLE = at(100, 50);
const playing = (graph) => `${MIDDLE}, ${RED}, Animator(graph: "${graph}.graph.ron")`;

/** The components of each game's one entity, or its entities. */
export const PARTS = {
  sprites: `${MIDDLE}, ${RED}`,
  animators: playing("plain"),
  actions: playing("acting"),
  blends: playing("blending"),
  "sub-graphs": playing("nested"),
  anchors: `${MIDDLE}, ${RED}, Anchor(horizontal: Left)`,
  flipbooks: `${MIDDLE}, Flipbook(file: "art/strip_4x1.png#"), Animator`,
  groups: `${MIDDLE}, ${RED}, Group(opacity: 0.5)`,
  "screened sprites": `${MIDDLE}, Sprite(image: "art/strip_4x1.png", blend: Screen, flip_y: true)`,
  meshes: `${MIDDLE}, Shape(kind: Box(size: (40, 40, 40)), color: "#ff0000")`,
  materials: `${MIDDLE}, ${RED}, Material(file: "ghost.material.ron")`,
  models: `${at(100, 50, 20)}, Model(file: "art/dragon.glb"), Animator(start: "Fly")`,
  mounts: `${MIDDLE}, Mount(high: "square.prefab.ron")`,
  particles: `${MIDDLE}, Particles(rate: 50)`,
  skeletons: `${at(100, 10, 0.3)}, Skeleton(file: "art/bin.json", skins: ["recycle"]), Animator`,
  slices: `${MIDDLE}, Sprite(image: "art/strip_4x1.png", size: (150, 80)), Tiling`,
  taps: `${MIDDLE}, ${RED}, Button(on_tap: [Tell(name: "tapped")])`,
  sounds: `${MIDDLE}, ${RED}, Tappable(on_tap: [PlaySound(sound: "beep.wav")])`,
  terrain: [
    '(id: "eye", components: [Transform(position: (100, 50, 100)), Camera(projection: Orthographic(height: 100))])',
    '(id: "land", components: [Terrain(camera: "eye", speed: 90, themes: {"one": ["block.prefab.ron"]})])',
  ],
  zones: [
    `(id: "seeker", components: [${MIDDLE}, ${RED}, Zone(detects: ["coin"])])`,
    `(id: "coin", components: [${MIDDLE}, Zone(group: "coin")])`,
  ],
};
export const PLUGINS = {
  lottie: `${MIDDLE}, Lottie(file: "solid.json"), Animator`,
  physics: `${MIDDLE}, ${RED}, Body, Collider`,
  // It adds components whose names are nowhere in the project.
  "scripts that add anything": `${MIDDLE}, Builder`,
  scripts: `${MIDDLE}, ${RED}, Walker`,
  text: `${MIDDLE}, Text(text: "Hello", font: "art/Rounded.ttf", color: "#ff0000")`,
};

const graph = (states, variables = "") =>
  `Graph(version: 1, variables: {${variables}}, layers: [(name: "Base", states: [${states}])])`;
const clip = (field, to) =>
  `Clip(version: 1, length: 1, events: [(0.5, "half")], tracks: [(field: "${field}", keys: [(0, 20), (1, ${to})])])`;
const SLIDE = 'motion: Clip("slide.clip.ron")';
const FILES = {
  "slide.clip.ron": clip("Transform.position.x", 180),
  "turn.clip.ron": clip("Transform.rotation.z", 90),
  "plain.graph.ron": graph(`(name: "Slide", ${SLIDE})`),
  "acting.graph.ron": graph(`(name: "Slide", ${SLIDE}, on_enter: [Tell(name: "began")])`),
  "blending.graph.ron": graph(
    `(name: "Both", motion: Blend1d(by: "mix", motions: [(at: 0, ${SLIDE}), (at: 1, motion: Clip("turn.clip.ron"))]))`,
    '"mix": Number(0.5)',
  ),
  "nested.graph.ron": graph('(name: "Outer", graph: "plain.graph.ron")'),
  "ghost.material.ron": 'Material(version: 1, shader: "ghost.wgsl", lighting: Unlit, blend: Alpha)',
  "square.prefab.ron": `Prefab(version: 1, entities: [(id: "square", components: [${RED}])])`,
  "block.prefab.ron": `Prefab(version: 1, entities: [
    (id: "block", components: [Block(width: 120)]),
    (id: "post", parent: "block", components: [${at(60, 50)}, ${RED}, Detector(actions: [Tell(name: "passed")])]),
  ])`,
  "solid.json": JSON.stringify({
    ...{ v: "5.7.0", fr: 10, ip: 0, op: 20, w: 40, h: 40 },
    layers: [{ ty: 1, ip: 0, op: 20, sc: "#00ff00", sw: 40, sh: 40, ks: {} }],
  }),
  "walker.rhai": `fn update(seconds) { this.entity.position.x += 10.0 * seconds; }
    fn start() { emit("Body", this.entity.has("Text")); this.entity.remove("Zone"); }`,
  "builder.rhai": 'fn start() { for name in ["Parti" + "cles", "Bo" + "dy"] { this.entity.add(name); } }',
};
const COPIES = {
  "art/red.svg": "tests/arcade/art/red.svg",
  "beep.wav": "tests/arcade/beep.wav",
  "art/dragon.glb": "scenes/flight/art/dragon.glb",
  "art/bin.json": "scenes/sorter/art/bin.json",
  "art/bin": "scenes/sorter/art/bin",
  "art/Rounded.ttf": "scenes/sorter/art/Rounded.ttf",
  "ghost.wgsl": "scenes/runner/shaders/ghost.wgsl",
};

const strip = new PNG({ width: 128, height: 32 });
strip.data.forEach(
  (_, index) => (strip.data[index] = index % 4 === 3 ? 255 : ((index * 7) % 512) >> (index > 8192 ? 1 : 3)),
);
FILES["art/strip_4x1.png"] = PNG.sync.write(strip);

/** Only the files that `text` leads to, since an export has a project's spare ones too. */
function addFiles(project, text) {
  const isNamed = ([name]) => text.toLowerCase().includes(name.toLowerCase().replace(".rhai", ""));
  for (const [to, from] of Object.entries(COPIES).filter(isNamed)) {
    cpSync(join(ROOT, from), join(project, to), { recursive: true });
  }
  for (const [name, content] of Object.entries(FILES).filter(isNamed)) {
    writeFileSync(join(project, name), content);
    if (typeof content === "string") addFiles(project, content);
  }
}

/** Exports one game made of all of these, and returns its folder in `scratch`. */
export function exported(name, ...games) {
  const site = name.replaceAll(" ", "-");
  const project = join(scratch, "projects", site);
  const entities = games.flatMap((game, id) => (Array.isArray(game) ? game : `(id: "${id}", components: [${game}])`));
  mkdirSync(join(project, "art"), { recursive: true });
  writeFileSync(join(project, "project.ron"), 'Project(version: 1, screen: (200, 100), start: "main.scene.ron")');
  writeFileSync(join(project, "main.scene.ron"), `Scene(version: 1, entities: [${entities}])`);
  addFiles(project, entities.join());
  myrio("export", project, "--out", site, "--web");
  return site;
}

/** The wasm and the JavaScript of one of an export's players. */
export function playerOf(site, kind) {
  const stem = join(scratch, site, "myrio", JSON.parse(readFileSync(join(scratch, site, "myrio/players.json")))[kind]);
  return [".wasm", ".js"].map((ending) => readFileSync(stem + ending));
}

export function downloadOf(site, kind) {
  return playerOf(site, kind).reduce((sum, file) => sum + brotliCompressSync(file).length, 0);
}
