// Counts what a page takes of wasm memory and of the GPU's, by watching the calls that ask for it.

/** @type {WebAssembly.Memory[]} */
const memories = [];
/** @type {WeakMap<object, { bytes: number }>} */
const allocations = new WeakMap();
let [gpuBytes, mostGpuBytes] = [0, 0];

/** @param {{ bytes: number } | undefined} allocation */
function release(allocation) {
  gpuBytes -= allocation?.bytes ?? 0;
  if (allocation) allocation.bytes = 0;
}

const collected = new FinalizationRegistry(release);

/**
 * @param {object} resource
 * @param {number} bytes
 */
function hold(resource, bytes) {
  const allocation = { bytes };
  release(allocations.get(resource));
  allocations.set(resource, allocation);
  collected.register(resource, allocation);
  mostGpuBytes = Math.max(mostGpuBytes, (gpuBytes += bytes));
}

/**
 * @param {any} owner
 * @param {string} method
 * @param {(call: { self: any, result: any }, ...given: any[]) => void} note
 */
function watch(owner, method, note) {
  const original = owner[method];
  owner[method] = function (/** @type {unknown[]} */ ...given) {
    const result = original.apply(this, given);
    note({ self: this, result }, ...given);
    return result;
  };
}

const gl = WebGL2RenderingContext.prototype;
/** For formats that have other than four. @type {Record<string | number, number>} */
const PIXEL_BYTES = { [gl.RGBA32F]: 16, rgba32float: 16, [gl.R8]: 1, r8unorm: 1 };

/**
 * @param {string | number} format
 * @param {number} pixels
 */
function textureBytes(format, pixels, levels = 1) {
  return pixels * (PIXEL_BYTES[format] ?? 4) * (levels > 1 ? 4 / 3 : 1);
}

watch(WebAssembly, "instantiate", async ({ result }) => memories.push((await result).exports.memory));

watch(gl, "texStorage2D", ({ self }, _, levels, format, width, height) =>
  hold(self.getParameter(gl.TEXTURE_BINDING_2D), textureBytes(format, width * height, levels)),
);
watch(gl, "renderbufferStorage", ({ self }, _, format, width, height) =>
  hold(self.getParameter(gl.RENDERBUFFER_BINDING), textureBytes(format, width * height)),
);
watch(gl, "renderbufferStorageMultisample", ({ self }, _, samples, format, width, height) =>
  hold(self.getParameter(gl.RENDERBUFFER_BINDING), textureBytes(format, width * height * samples)),
);
/** By target. @type {Map<number, WebGLBuffer>} */
const boundBuffers = new Map();
watch(gl, "bindBuffer", (_, target, buffer) => boundBuffers.set(target, buffer));
watch(gl, "bufferData", (_, target, data) => hold(boundBuffers.get(target) ?? {}, data.byteLength ?? data));
for (const method of ["deleteTexture", "deleteRenderbuffer", "deleteBuffer"]) {
  watch(gl, method, (_, resource) => release(allocations.get(resource)));
}

const [device, texture, buffer] = ["GPUDevice", "GPUTexture", "GPUBuffer"].map(
  (name) => Reflect.get(globalThis, name).prototype,
);
watch(device, "createBuffer", ({ result }) => hold(result, result.size));
watch(device, "createTexture", ({ result }) => {
  const { format, width, height, sampleCount, mipLevelCount } = result;
  hold(result, textureBytes(format, width * height * sampleCount, mipLevelCount));
});
// A view keeps its texture's memory.
const viewed = new WeakMap();
watch(texture, "createView", ({ self, result }) => viewed.set(result, self));
[texture, buffer].forEach((resource) => watch(resource, "destroy", ({ self }) => release(allocations.get(self))));

/** The most so far. Wasm memory never shrinks. */
export function mostBytes() {
  return { wasm: memories.reduce((sum, { buffer }) => sum + buffer.byteLength, 0), gpu: mostGpuBytes };
}
