// 1,000 characters that each blend two clips, against three.js.

import assert from "node:assert/strict";
import { CROWD_PAGE, crowdFiles } from "./crowd.js";
import { makeSite, withTab } from "./lab.js";
import { figure, table } from "./report.js";
import { leastFrameTimes } from "./timing.js";

/** @typedef {import("./lab.js").Tab<typeof import("../page/characters.js")>} Tab */

const RIGS = [
  { name: "Fox", folder: "gltf/Fox/glTF-Binary", file: "Fox.glb", clips: ["Walk", "Run"] },
  {
    name: "Mannequin",
    folder: "characters/quaternius-mannequin",
    file: "AnimationLibrary_Godot_Standard.gltf",
    clips: ["Walk_Loop", "Jog_Fwd_Loop"],
  },
];
/** So long that the weights hardly move while the benchmark runs. */
const FADE_SECONDS = 2e6;
const MOST_DISAGREEMENT = 0.01;

export async function characters() {
  const headings = ["Rig", "Myriorama, ms", "three.js, ms", "Multiple", "Joints differ by, % of the rig"];
  const row = table("1,000 characters", 1, headings);
  for (const { name, folder, file, clips } of RIGS) {
    const states = clips.map((clip) => `(name: "${clip}", motion: Clip("${file}#${clip}"))`);
    const link = `(from: "${clips[0]}", to: "${clips[1]}", fade: ${FADE_SECONDS})`;
    const site = makeSite(name, folder, {
      ...crowdFiles(500, `Model(file: "${file}"), Animator(graph: "member.graph.ron")`),
      "member.graph.ron": `Graph(version: 1, layers: [(name: "Base", states: [${states}], links: [${link}])])`,
    });
    await withTab("characters.js", CROWD_PAGE, async (/** @type {Tab} */ { session, module }) => {
      const job = { ...site, file, clips, leadIn: FADE_SECONDS / 2 };
      const crowds = await module.evaluateHandle((module, job) => module.makeCrowds(job), job);
      const disagreement = await crowds.evaluate((crowds) => crowds.disagreement());
      assert.ok(disagreement < MOST_DISAGREEMENT, `${name}: joints differ by ${disagreement} of the rig`);
      const [ours, peer] = await leastFrameTimes(session, [
        (frames) => crowds.evaluate((crowds, frames) => crowds.ours(frames), frames),
        (frames) => crowds.evaluate((crowds, frames) => crowds.peer(frames), frames),
      ]);
      row([name, ...[ours, peer, peer / ours, disagreement * 100].map(figure)]);
    });
  }
}
