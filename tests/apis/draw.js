// @ts-check
// Replays the Job of job.hpp, and gives the picture's rows in the API's own order.
import {bufferOf, checkWebGl, finish, openWebGl, openWebGpu, useProgram} from "./web.js";

/** @param {ArrayBuffer} job */
function read(job) {
    const [width, height, targetWidth, targetHeight, stepCount, farDepth] = new Int32Array(job, 0, 6);
    const steps = Array.from({length: stepCount}, (_, index) => {
        const offset = 256 + 1024 * index;
        const block = job.slice(offset, offset + 1024);
        const [x, y, w, h, target, first, count, drawing] = new Int32Array(block, 960, 8);
        const viewport = /** @type {[number, number, number, number]} */ ([x, y, w, h]);
        // The picture's glass samples layer 0, as that of layer 1 does.
        return {block, offset, viewport, target, sampled: target === 0 ? 1 : 0, first, count, isWipe: drawing === 0};
    });
    return {width, height, targetWidth, targetHeight, farDepth, steps, corners: job.slice(256 + 1024 * stepCount)};
}

/**
 * @param {ArrayBuffer} job
 * @param {"textures" | "array"} atlas What the targets are.
 */
async function drawWithWebGl(job, atlas) {
    const {width, height, targetWidth, targetHeight, steps, corners} = read(job);
    const gl = openWebGl();
    const isArray = atlas === "array";
    const defines = isArray ? "#define ATLAS highp sampler2DArray\n#define PLACE(uv) vec3(uv, 1.0)"
                            : "#define ATLAS highp sampler2D\n#define PLACE(uv) uv";
    await useProgram(gl, "tests/apis/draw.glsl", {defines});
    const kind = isArray ? gl.TEXTURE_2D_ARRAY : gl.TEXTURE_2D;
    const textures = (isArray ? [0] : [0, 1, 2]).map(() => {
        const texture = gl.createTexture();
        gl.bindTexture(kind, texture);
        if (isArray) gl.texStorage3D(kind, 1, gl.RGBA8, targetWidth, targetHeight, 3);
        else gl.texStorage2D(kind, 1, gl.RGBA8, targetWidth, targetHeight);
        for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) gl.texParameteri(kind, filter, gl.NEAREST);
        return texture;
    });
    const depth = gl.createRenderbuffer();
    gl.bindRenderbuffer(gl.RENDERBUFFER, depth);
    gl.renderbufferStorage(gl.RENDERBUFFER, gl.DEPTH_COMPONENT24, targetWidth, targetHeight);
    gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, depth);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, corners, gl.STATIC_DRAW);
    gl.vertexAttribPointer(0, 4, gl.FLOAT, false, 0, 0);
    gl.enableVertexAttribArray(0);
    gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, gl.createBuffer());
    for (const feature of [gl.CULL_FACE, gl.DEPTH_TEST, gl.SCISSOR_TEST]) gl.enable(feature);
    gl.clearColor(1 / 255, 0, 0, 0);

    for (const step of steps) {
        if (isArray) {
            gl.framebufferTextureLayer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, textures[0], 0, 0);
        } else {
            gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, kind, textures[step.target], 0);
            gl.bindTexture(kind, textures[step.sampled]);
        }
        gl.viewport(...step.viewport);
        gl.scissor(...step.viewport);
        gl.bufferData(gl.UNIFORM_BUFFER, step.block, gl.STREAM_DRAW);
        if (step.isWipe) gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
        else gl.drawArrays(gl.TRIANGLES, step.first, step.count);
    }
    const pixels = new Uint8Array(4 * width * height);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return {gl, pixels};
}

/** @param {ArrayBuffer} job */
export async function webGl(job) {
    const {gl, pixels} = await drawWithWebGl(job, "textures");
    checkWebGl(gl);
    return pixels;
}

/**
 * Draws to layer 0 of an array while it samples layer 1, and gives WebGL's error code.
 * @param {ArrayBuffer} job
 */
export async function webGlErrorWithAnArray(job) {
    return new Uint32Array([(await drawWithWebGl(job, "array")).gl.getError()]);
}

/**
 * @param {ArrayBuffer} job
 * @param {"core" | "compatibility"} featureLevel
 * @param {"textures" | "array"} atlas What the targets are.
 * @param {number} shift Bytes to add to the offset at which each step's block is bound.
 */
async function drawWithWebGpu(job, featureLevel, atlas, shift = 0) {
    const {width, height, targetWidth, targetHeight, farDepth, steps, corners} = read(job);
    const {device, module} = await openWebGpu("tests/apis/draw.wgsl", featureLevel);
    const [wipe, solid] = ["always", farDepth === 1 ? "less" : "greater"].map((compare) => device.createRenderPipeline({
        layout: "auto",
        vertex: {module, buffers: [{arrayStride: 16, attributes: [{format: "float32x4", offset: 0, shaderLocation: 0}]}]},
        fragment: {module, targets: [{format: "rgba8unorm"}]},
        primitive: {cullMode: "back"},
        depthStencil: {format: "depth32float", depthWriteEnabled: true, depthCompare: /** @type {GPUCompareFunction} */ (compare)},
    }));
    const {RENDER_ATTACHMENT, TEXTURE_BINDING, COPY_SRC} = GPUTextureUsage;
    const size = [targetWidth, targetHeight];
    const usage = RENDER_ATTACHMENT | TEXTURE_BINDING | COPY_SRC;
    const textureOf = (/** @type {number} */ count) => device.createTexture({size: [...size, count], format: "rgba8unorm", usage});
    const array = atlas === "array" ? textureOf(3) : undefined;
    const targets = [0, 1, 2].map((layer) => ({texture: array ?? textureOf(1), origin: [0, 0, array ? layer : 0]}));
    const layers = targets.map(({texture, origin}) => texture.createView({dimension: "2d", baseArrayLayer: origin[2]}));
    const blocks = bufferOf(device, job, GPUBufferUsage.UNIFORM);
    const depth = device.createTexture({size, format: "depth32float", usage: RENDER_ATTACHMENT}).createView();
    const vertices = bufferOf(device, corners, GPUBufferUsage.VERTEX);
    const sampler = device.createSampler();

    const commands = device.createCommandEncoder();
    for (const step of steps) {
        const pass = commands.beginRenderPass({
            colorAttachments: [{view: layers[step.target], loadOp: "load", storeOp: "store"}],
            depthStencilAttachment: {view: depth, depthLoadOp: "load", depthStoreOp: "store"},
        });
        const pipeline = step.isWipe ? wipe : solid;
        const resources = [{buffer: blocks, offset: step.offset + shift, size: 1024}, layers[step.sampled], sampler];
        const entries = resources.map((resource, binding) => ({binding, resource}));
        pass.setPipeline(pipeline);
        pass.setBindGroup(0, device.createBindGroup({layout: pipeline.getBindGroupLayout(0), entries}));
        pass.setVertexBuffer(0, vertices);
        pass.setViewport(...step.viewport, 0, 1);
        pass.draw(step.count, 1, step.first);
        pass.end();
    }
    const pixels = bufferOf(device, new ArrayBuffer(4 * width * height), GPUBufferUsage.MAP_READ);
    commands.copyTextureToBuffer(targets[2], {buffer: pixels, bytesPerRow: 4 * width}, [width, height]);
    return finish(device, commands, pixels);
}

/** @param {ArrayBuffer} job */
export const webGpu = (job) => drawWithWebGpu(job, "compatibility", "textures");

/** @param {ArrayBuffer} job */
export const coreWebGpuWithAnArray = (job) => drawWithWebGpu(job, "core", "array");

/** @param {Promise<ArrayBuffer>} drawing Gives the text of its validation error, or none. */
const errorOf = (drawing) => drawing.then(() => "", (error) => error.message);

/** @param {ArrayBuffer} job */
export const webGpuErrorWithAnArray = (job) => errorOf(drawWithWebGpu(job, "compatibility", "array"));

/** @param {ArrayBuffer} job */
export const webGpuErrorAfterOneBlock = (job) => errorOf(drawWithWebGpu(job, "core", "textures", 464));
