// The GPU is software, and shares the CPU. With this off, each draw call is still made, but with one vertex.

let isOn = true;

/** @param {boolean} on */
export function setRasterising(on) {
  isOn = on;
}

/**
 * @param {any} prototype
 * @param {Record<string, number>} counts For each method, the place of its argument that counts vertices.
 */
function intercept(prototype, counts) {
  for (const [name, place] of Object.entries(counts)) {
    const draw = prototype[name];
    prototype[name] = function (/** @type {unknown[]} */ ...given) {
      // Chromium would drop a call with no vertices before sending it to the GPU's process.
      if (!isOn) given[place] = 1;
      return draw.apply(this, given);
    };
  }
}

intercept(WebGL2RenderingContext.prototype, {
  drawArrays: 2,
  drawArraysInstanced: 2,
  drawElements: 1,
  drawElementsInstanced: 1,
});
intercept(Reflect.get(globalThis, "GPURenderPassEncoder").prototype, { draw: 0, drawIndexed: 0 });
