// The same crowd of DragonBones rigs in each of Myriorama's players, and in the DragonBones runtime on PixiJS.

import { PixiFactory } from "pixi-dragonbones-runtime";
import { Assets, Container, Mesh, WebGLRenderer } from "pixi.js";
import { FRAME_SECONDS, addBox, hidePage, inNextFrame, startPlayer } from "./held.js";
import { disagreement, headStart, repeated, spawnMembers } from "./members.js";
import { setRasterising } from "./rasterising.js";

/** @typedef {{ src: string, art: string, stem: string, clip: string, height: number }} Job */
/** @typedef {"webgl2" | "webgpu" | "peer"} Side */

const RIGS = 500;
const COLUMNS = 25;
const CHECKED = [0, 1, 166, 499];
/** For the browser to decode a picture. */
const UPLOAD_FRAMES = 20;

/**
 * From the middle of the view, with y up.
 * @param {number} member
 * @param {number} height
 */
function placeOf(member, height) {
  return [(member % COLUMNS) / COLUMNS - 0.48, 0.35 - (0.8 * member) / RIGS].map((fraction) => fraction * height);
}

/**
 * @param {Job} job
 * @param {"webgl2" | "webgpu"} backend
 */
async function ourCrowd({ src, height }, backend) {
  const { player, box, showFrame, finish } = await startPlayer({ src, backend });
  await finish(player.load("main"));
  await repeated(() => showFrame(0))(UPLOAD_FRAMES);
  const members = spawnMembers(player, RIGS);
  members.forEach((id, member) => player.setField(id, "Transform.position", [...placeOf(member, height), member]));
  return { player, members, box, showFrame, update: () => player.advance(FRAME_SECONDS) };
}

/** @param {Job} job */
async function peerCrowd({ art, stem, clip, height }) {
  const [factory, renderer, box] = [PixiFactory.newInstance(false), new WebGLRenderer(), addBox()];
  const read = async (/** @type {string} */ part) => (await fetch(`${art}/${stem}_${part}.json`)).json();
  const rigName = factory.parseDragonBonesData(await read("ske"))?.armatureNames[0] ?? "";
  const texture = await Assets.load({ src: `${art}/${stem}_tex.png`, data: { autoGenerateMipmaps: true } });
  factory.parseTextureAtlasData(await read("tex"), texture);
  await renderer.init({ width: innerWidth, height: innerHeight });
  box.append(renderer.canvas);
  const stage = new Container({ x: innerWidth / 2, y: innerHeight / 2, scale: innerHeight / height });
  const displays = Array.from({ length: RIGS }, (_, member) => {
    const [display, [x, y]] = [factory.buildArmatureDisplay(rigName), placeOf(member, height)];
    if (!display) throw new Error(`${stem} has no armature`);
    display.position.set(x, -y);
    display.animation.play(clip, 0);
    display.armature.advanceTime(headStart(member));
    // Otherwise each large mesh is a draw call of its own.
    for (const part of display.children) if (part instanceof Mesh) part.geometry.batchMode = "batch";
    return stage.addChild(display);
  });
  const showFrame = (seconds = FRAME_SECONDS) =>
    inNextFrame(() => {
      PixiFactory.advanceTime(seconds);
      renderer.render(stage);
    });
  const bonesOf = (/** @type {number} */ member) =>
    displays[member].armature
      .getBones()
      .map(({ name, globalTransformMatrix: { tx, ty } }) => ({ name, x: tx, y: -ty }));
  return { bonesOf, box, showFrame, update: () => PixiFactory.advanceTime(FRAME_SECONDS) };
}

/** @param {Job} job */
export async function makeCrowds(job) {
  setRasterising(false);
  hidePage();
  const sides = {
    webgl2: await ourCrowd(job, "webgl2"),
    webgpu: await ourCrowd(job, "webgpu"),
    peer: await peerCrowd(job),
  };
  const compare = async () => {
    for (const { update } of Object.values(sides)) await repeated(update)(7);
    const { player, members } = sides.webgl2;
    return CHECKED.map((at) => disagreement(player, members[at], sides.peer.bonesOf(at), job.height / innerHeight));
  };
  return {
    disagreement: async () => Math.max(...(await compare()), ...(await compare())),
    /** @type {(side: Side, frames: number) => Promise<void>} */
    update: (side, frames) => repeated(sides[side].update)(frames),
    /** Marks each frame in the trace. @type {(side: Side, frames: number) => Promise<void>} */
    play: (side, frames) => repeated(() => sides[side].showFrame().then(() => console.timeStamp(side)))(frames),
    /** Draws it in full. @param {Side} side */
    async show(side) {
      setRasterising(true);
      document.body.style.opacity = "1";
      Object.entries(sides).forEach(([name, { box }]) => (box.style.opacity = name === side ? "1" : "0"));
      await sides[side].showFrame(0);
      setRasterising(false);
    },
    hide: hidePage,
  };
}
