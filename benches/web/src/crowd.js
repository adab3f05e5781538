// The project that a crowd is spawned into.

/**
 * @param {number} height Of what the camera sees.
 * @param {string} components Of each member.
 */
export function crowdFiles(height, components) {
  const camera = `Camera(projection: Orthographic(height: ${height}), background: "#000000")`;
  const entity = (/** @type {string} */ components) =>
    `(version: 1, entities: [(id: "it", components: [${components}])])`;
  return {
    "project.ron": `Project(version: 1, screen: (500, 500), start: "main.scene.ron", bundles: {
      "main": (scene: "main.scene.ron", include: ["member.prefab.ron", "probe.prefab.ron"]),
    })`,
    "main.scene.ron": `Scene${entity(`Transform(), ${camera}`)}`,
    "member.prefab.ron": `Prefab${entity(`Transform(), ${components}`)}`,
    "probe.prefab.ron": `Prefab${entity("Transform(), Attachment()")}`,
  };
}

export const CROWD_PAGE = { viewport: { width: 500, height: 500 } };
