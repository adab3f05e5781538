// The same crowd of DragonBones rigs in Myriorama, and in the DragonBones runtime on PixiJS.

import { PixiFactory } from "pixi-dragonbones-runtime";
import { Assets, Container, Mesh, WebGLRenderer } from "pixi.js";
import { FRAME_SECONDS, inNextFrame, showFrame, startPlayer } from "./held.js";
import { disagreement, headStart, repeated, spawnMembers } from "./members.js";
import { setRasterising } from "./rasterising.js";

const RIGS = 500;
const COLUMNS = 25;
const CHECKED = [0, 1, 166, 499];

/** @param {{ src: string, art: string, stem: string, clip: string, height: number }} job */
export async function makeCrowds({ src, art, stem, clip, height }) {
  const unitsPerPixel = height / innerHeight;
  /** From the middle of the view, with y up. */
  const placeOf = (/** @type {number} */ member) =>
    [(member % COLUMNS) / COLUMNS - 0.48, 0.35 - (0.8 * member) / RIGS].map((fraction) => fraction * height);

  const player = await startPlayer({ src, backend: "webgl2" });
  let isLoaded = false;
  player.load("main").then(() => (isLoaded = true));
  while (!isLoaded) await showFrame(0);
  setRasterising(false);
  const members = spawnMembers(player, RIGS);
  members.forEach((id, member) => player.setField(id, "Transform.position", [...placeOf(member), member]));

  const factory = PixiFactory.newInstance(false);
  const read = async (/** @type {string} */ part) => (await fetch(`${art}/${stem}_${part}.json`)).json();
  const rigName = factory.parseDragonBonesData(await read("ske"))?.armatureNames[0] ?? "";
  const texture = await Assets.load({ src: `${art}/${stem}_tex.png`, data: { autoGenerateMipmaps: true } });
  factory.parseTextureAtlasData(await read("tex"), texture);
  const renderer = new WebGLRenderer();
  await renderer.init({ width: innerWidth, height: innerHeight });
  const stage = new Container({ x: innerWidth / 2, y: innerHeight / 2, scale: 1 / unitsPerPixel });
  const peers = members.map((_, member) => {
    const [display, [x, y]] = [factory.buildArmatureDisplay(rigName), placeOf(member)];
    if (!display) throw new Error(`${stem} has no armature`);
    display.position.set(x, -y);
    display.animation.play(clip, 0);
    display.armature.advanceTime(headStart(member));
    // Otherwise each large mesh is a draw call of its own, which is slower.
    for (const part of display.children) if (part instanceof Mesh) part.geometry.batchMode = "batch";
    return stage.addChild(display);
  });

  const updates = {
    ours: repeated(() => player.advance(FRAME_SECONDS)),
    peer: repeated(() => PixiFactory.advanceTime(FRAME_SECONDS)),
  };
  const peerFrame = () => {
    PixiFactory.advanceTime(FRAME_SECONDS);
    renderer.render(stage);
  };
  /** @type {(mark: string, frame: () => Promise<void>) => (frames: number) => Promise<void>} */
  const marked = (mark, frame) => repeated(() => frame().then(() => console.timeStamp(mark)));
  const frames = { ours: marked("ours", showFrame), peer: marked("peer", () => inNextFrame(peerFrame)) };
  const compare = async () => {
    await Promise.all([updates.ours(7), updates.peer(7)]);
    return CHECKED.map((member) => {
      const bones = peers[member].armature.getBones();
      const joints = bones.map(({ name, globalTransformMatrix: { tx, ty } }) => ({ name, x: tx, y: -ty }));
      return disagreement(player, members[member], joints, unitsPerPixel);
    });
  };
  /** @param {"ours" | "peer"} whose */
  const show = async (whose) => {
    setRasterising(true);
    if (whose === "ours") await showFrame(0);
    else {
      renderer.render(stage);
      document.body.appendChild(renderer.canvas).style.cssText = "position:fixed;inset:0";
    }
    setRasterising(false);
  };
  return { updates, frames, show, disagreement: async () => Math.max(...(await compare()), ...(await compare())) };
}
