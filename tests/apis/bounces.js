// @ts-check
// Draws the job of bounces_test.cpp, a bounce at a time, and gives the picture's rows in the API's own order.
import {bufferOf, checkWebGl, finish, openWebGl, openWebGpu, useProgram} from "./web.js";

// In bytes.
const blocksSize = 16384;
const instanceSize = 12;

/** @param {ArrayBuffer} job */
function read(job) {
    const words = new Int32Array(job, blocksSize);
    let at = 0;
    const take = (/** @type {number} */ count) => words.slice(at, (at += count));
    const list = () => take(take(1)[0]);
    const [width, height, layerWidth, layerHeight, farDepth, bounceCount] = take(6);
    const bounces = Array.from({length: bounceCount}, () => {
        const [target] = take(1);
        const numbers = list();
        const draws = Array.from({length: numbers.length / 4}, (_, index) => {
            const [first, count, firstInstance, instanceCount] = numbers.slice(4 * index, 4 * index + 4);
            return {first, count, firstInstance, instanceCount};
        });
        // Targets 0 and 1 are the atlas, and 2 is the picture. The picture's glass samples layer 0.
        return {target, sampled: target === 0 ? 1 : 0, draws};
    });
    const sizes = [[layerWidth, layerHeight], [layerWidth, layerHeight], [width, height]];
    const [instances, corners] = [list().buffer, list().buffer];
    return {width, height, sizes, farDepth, bounces, blocks: job.slice(0, blocksSize), instances, corners};
}

/** @param {ArrayBuffer} job */
export async function webGl(job) {
    const {width, height, sizes, bounces, blocks, instances, corners} = read(job);
    const gl = openWebGl();
    await useProgram(gl, "tests/apis/bounces.glsl");
    const targets = sizes.map(([x, y]) => {
        const texture = gl.createTexture();
        gl.bindTexture(gl.TEXTURE_2D, texture);
        gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, x, y);
        for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
            gl.texParameteri(gl.TEXTURE_2D, filter, gl.NEAREST);
        const depth = gl.createRenderbuffer();
        gl.bindRenderbuffer(gl.RENDERBUFFER, depth);
        gl.renderbufferStorage(gl.RENDERBUFFER, gl.DEPTH_COMPONENT24, x, y);
        const framebuffer = gl.createFramebuffer();
        gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
        gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
        gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, depth);
        return {texture, framebuffer, x, y};
    });
    gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, gl.createBuffer());
    gl.bufferData(gl.UNIFORM_BUFFER, blocks, gl.STREAM_DRAW);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, corners, gl.STATIC_DRAW);
    gl.vertexAttribPointer(0, 4, gl.FLOAT, false, 0, 0);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, instances, gl.STREAM_DRAW);
    gl.vertexAttribDivisor(1, 1);
    for (const attribute of [0, 1]) gl.enableVertexAttribArray(attribute);
    for (const feature of [gl.CULL_FACE, gl.DEPTH_TEST]) gl.enable(feature);
    gl.clearColor(1 / 255, 0, 0, 0);

    for (const {target, sampled, draws} of bounces) {
        gl.bindFramebuffer(gl.FRAMEBUFFER, targets[target].framebuffer);
        gl.bindTexture(gl.TEXTURE_2D, targets[sampled].texture);
        gl.viewport(0, 0, targets[target].x, targets[target].y);
        gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
        for (const {first, count, firstInstance, instanceCount} of draws) {
            // WebGL2 has no first instance, so the attribute starts there.
            gl.vertexAttribIPointer(1, 3, gl.UNSIGNED_INT, instanceSize, firstInstance * instanceSize);
            gl.drawArraysInstanced(gl.TRIANGLES, first, count, instanceCount);
        }
    }
    const pixels = new Uint8Array(4 * width * height);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    checkWebGl(gl);
    return pixels;
}

/** @param {ArrayBuffer} job */
export async function webGpu(job) {
    const {width, height, sizes, farDepth, bounces, blocks, instances, corners} = read(job);
    const {device, module} = await openWebGpu("tests/apis/bounces.wgsl");
    const pipeline = device.createRenderPipeline({
        layout: "auto",
        vertex: {module, buffers: [
            {arrayStride: 16, attributes: [{shaderLocation: 0, offset: 0, format: "float32x4"}]},
            {arrayStride: instanceSize, stepMode: "instance", attributes: [{shaderLocation: 1, offset: 0, format: "uint32x3"}]}]},
        fragment: {module, targets: [{format: "rgba8unorm"}]},
        primitive: {cullMode: "back"},
        depthStencil: {format: "depth32float", depthWriteEnabled: true, depthCompare: farDepth === 1 ? "less" : "greater"}});
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_SRC;
    const targets = sizes.map((size) => ({color: device.createTexture({size, usage, format: "rgba8unorm"}),
                                          depth: device.createTexture({size, usage, format: "depth32float"})}));
    const passes = {buffer: bufferOf(device, blocks, GPUBufferUsage.UNIFORM)};
    const vertices = [corners, instances].map((bytes) => bufferOf(device, bytes, GPUBufferUsage.VERTEX));

    const commands = device.createCommandEncoder();
    for (const {target, sampled, draws} of bounces) {
        const pass = commands.beginRenderPass({
            colorAttachments: [{view: targets[target].color.createView(), loadOp: "clear", storeOp: "store",
                                clearValue: [1 / 255, 0, 0, 0]}],
            depthStencilAttachment: {view: targets[target].depth.createView(), depthLoadOp: "clear",
                                     depthStoreOp: "discard", depthClearValue: farDepth}});
        const entries = [passes, targets[sampled].color.createView(), device.createSampler()].map(
            (resource, binding) => ({binding, resource}));
        pass.setPipeline(pipeline);
        pass.setBindGroup(0, device.createBindGroup({layout: pipeline.getBindGroupLayout(0), entries}));
        vertices.forEach((buffer, slot) => pass.setVertexBuffer(slot, buffer));
        for (const {first, count, firstInstance, instanceCount} of draws) pass.draw(count, instanceCount, first, firstInstance);
        pass.end();
    }
    const pixels = bufferOf(device, new ArrayBuffer(4 * width * height), GPUBufferUsage.MAP_READ);
    commands.copyTextureToBuffer({texture: targets[2].color}, {buffer: pixels, bytesPerRow: 4 * width}, [width, height]);
    return finish(device, commands, pixels);
}
