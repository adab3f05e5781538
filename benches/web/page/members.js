// The members of a crowd.

/** @import { Player } from "../../../player/package/src/player.js" */

const STAGGER_SECONDS = 0.013;

/**
 * The seconds for which a member has played before the first frame.
 * @param {number} member
 */
export function headStart(member) {
  return member * STAGGER_SECONDS;
}

/**
 * Spawns the one with the longest head start first. Returns their ids.
 * @param {Player} player
 * @param {number} count
 */
export function spawnMembers(player, count) {
  const spawn = () => {
    player.advance(STAGGER_SECONDS);
    return player.spawn("member.prefab.ron");
  };
  return Array.from({ length: count }, spawn).reverse();
}

/**
 * How far a member's joints are, at worst, from where a peer has them, as a fraction of the rig's size. The camera
 * gives x and y.
 * @param {Player} player
 * @param {string} member
 * @param {{ name: string, x: number, y: number }[]} joints
 * @param {number} unitsPerPixel
 */
export function disagreement(player, member, joints, unitsPerPixel) {
  const probe = player.spawn("probe.prefab.ron", member);
  const distances = joints.map(({ name, x, y }) => {
    player.setField(probe, "Attachment.joint", name);
    player.advance(0);
    const [origin, joint] = [member, probe].map((entity) => player.positionOf(entity) ?? { x: NaN, y: NaN });
    return Math.hypot((joint.x - origin.x) * unitsPerPixel - x, (origin.y - joint.y) * unitsPerPixel - y);
  });
  player.despawn(probe);
  return Math.max(...distances) / Math.max(...joints.map(({ x, y }) => Math.hypot(x, y)));
}

/** @param {() => unknown} frame */
export function repeated(frame) {
  return async (/** @type {number} */ frames) => {
    for (let done = 0; done < frames; done++) await frame();
  };
}
