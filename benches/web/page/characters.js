// The same crowd in Myriorama and in three.js. Neither draws it.

import { AnimationClip, AnimationMixer, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { FRAME_SECONDS, startPlayer } from "./held.js";
import { disagreement, headStart, repeated, spawnMembers } from "./members.js";

/** @import { KeyframeTrack, Object3D } from "three" */

const CHARACTERS = 1000;
const CHECKED = [0, 1, 333, 999];

/**
 * Without the tracks that only ever hold the rest pose, so that the peer is not timed on an exporter's padding.
 * @param {AnimationClip} clip
 * @param {Object3D} rig
 */
function trimmed(clip, rig) {
  const moves = (/** @type {KeyframeTrack} */ { name, values }) => {
    const [node, property] = name.split(".");
    const rest = Reflect.get(rig.getObjectByName(node) ?? {}, property).toArray();
    return values.some((value, index) => Math.abs(value - rest[index % rest.length]) > 1e-5);
  };
  // Myriorama reads a length that is nearest to a multiple of 1/1200 s as that multiple.
  return new AnimationClip(clip.name, Math.round(clip.duration * 1200) / 1200, clip.tracks.filter(moves)).optimize();
}

/** @param {{ src: string, art: string, file: string, clips: string[], leadIn: number }} job */
export async function makeCrowds({ src, art, file, clips, leadIn }) {
  const { player } = await startPlayer({ src, manual: true, backend: "webgl2" });
  const members = spawnMembers(player, CHARACTERS);
  player.advance(leadIn);

  const { scene: rig, animations } = await new GLTFLoader().loadAsync(`${art}/${file}`);
  rig.getObjectsByProperty("isMesh", true).forEach((mesh) => mesh.removeFromParent());
  const played = animations.filter(({ name }) => clips.includes(name)).map((clip) => trimmed(clip, rig));
  const peers = members.map((_, member) => {
    const root = rig.clone();
    const mixer = new AnimationMixer(root);
    for (const clip of played) {
      mixer.clipAction(clip).setEffectiveWeight(0.5).play().time = (leadIn + headStart(member)) % clip.duration;
    }
    return { root, mixer };
  });

  const ours = repeated(() => player.advance(FRAME_SECONDS));
  const peer = repeated(() => {
    for (const { root, mixer } of peers) {
      mixer.update(FRAME_SECONDS);
      root.updateMatrixWorld();
    }
  });
  const jointsOf = (/** @type {Object3D} */ root) =>
    root
      .getObjectsByProperty("isBone", true)
      .map((bone) => ({ name: bone.userData.name, ...new Vector3().setFromMatrixPosition(bone.matrixWorld) }));
  const compare = async () => {
    await Promise.all([ours(7), peer(7)]);
    return CHECKED.map((member) => disagreement(player, members[member], jointsOf(peers[member].root), 1));
  };
  return { ours, peer, disagreement: async () => Math.max(...(await compare()), ...(await compare())) };
}
