// @ts-check
// Answers the cases of tests/render/shader_cases.hpp.
import {bufferOf, checkWebGl, finish, openWebGl, openWebGpu, useProgram} from "./web.js";

// In bytes.
const viewSize = 464;
const atlasStart = viewSize + 464;
const lightStart = atlasStart + 512;
const blocksSize = lightStart + 512;
const answerSize = 144;
const caseSize = blocksSize + 2 * answerSize;

/** @param {ArrayBuffer} job */
function casesOf(job) {
    return Array.from({length: job.byteLength / caseSize}, (_, index) => {
        const start = index * caseSize;
        const question = job.slice(start + blocksSize, start + blocksSize + answerSize);
        return {blocks: job.slice(start, start + blocksSize), question};
    });
}

/**
 * @param {ArrayBuffer} job
 * @param {string} defines
 * @param {(gl: WebGL2RenderingContext, program: WebGLProgram, blocks: ArrayBuffer) => void} upload
 */
async function askWebGl(job, defines, upload) {
    const gl = openWebGl();
    const captured = [0, 1, 2, 3, 4, 5, 6, 7, 8].map((index) => `answer${index}`);
    const program = await useProgram(gl, "tests/apis/probe.glsl", {defines, captured});
    const cases = casesOf(job);
    const answers = new Uint8Array(cases.length * answerSize);
    gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, gl.createBuffer());
    gl.bufferData(gl.TRANSFORM_FEEDBACK_BUFFER, answers.length, gl.STREAM_READ);
    gl.enable(gl.RASTERIZER_DISCARD);
    gl.beginTransformFeedback(gl.POINTS);
    for (const {blocks, question} of cases) {
        upload(gl, program, blocks);
        gl.uniform4fv(gl.getUniformLocation(program, "question"), new Float32Array(question));
        gl.drawArrays(gl.POINTS, 0, 1);
    }
    gl.endTransformFeedback();
    gl.getBufferSubData(gl.TRANSFORM_FEEDBACK_BUFFER, 0, answers);
    checkWebGl(gl);
    return answers;
}

/** @param {ArrayBuffer} job */
export function glslEsWithBlocks(job) {
    return askWebGl(job, "", (gl, _program, blocks) => {
        gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, gl.createBuffer());
        gl.bufferData(gl.UNIFORM_BUFFER, blocks, gl.STATIC_DRAW);
    });
}

/** @param {ArrayBuffer} job */
export function glslEsWithLooseUniforms(job) {
    return askWebGl(job, "#define LOOSE", (gl, program, blocks) => {
        const at = (/** @type {string} */ name) => gl.getUniformLocation(program, name);
        const matrices = {view: 128, texture_matrix: 192, unjittered_texture_matrix: 256, view_from_texel: 320};
        for (const [name, offset] of Object.entries({...matrices, image_from_world: viewSize + 400}))
            gl.uniformMatrix4fv(at(name), false, new Float32Array(blocks, offset, 16));
        for (const [name, offset] of Object.entries({clip_plane: 384, glass_plane: 400, uv_bounds: 416, texel_size: 432, eye: 448}))
            gl.uniform4fv(at(name), new Float32Array(blocks, offset, 4));
        for (const [name, offset] of Object.entries({placement: 464, scissor: 480}))
            gl.uniform4fv(at(name), new Float32Array(blocks, atlasStart + offset, 4));
        gl.uniform1uiv(at("children"), new Uint32Array(blocks, atlasStart + 500, 1));
        gl.uniform4fv(at("planes"), new Float32Array(blocks, viewSize, 24 * 4));
        gl.uniform1iv(at("plane_count"), new Int32Array(blocks, viewSize + 384, 1));
        gl.uniform1fv(at("weight"), new Float32Array(blocks, viewSize + 388, 1));
        for (const [name, offset] of Object.entries({shadow_matrix: 0, glass_from_world: 128, world_from_glass: 192}))
            gl.uniformMatrix4fv(at(`light.${name}`), false, new Float32Array(blocks, lightStart + offset, 16));
        for (const [name, offset] of Object.entries({far_plane: 272, uv_bounds: 288}))
            gl.uniform4fv(at(`light.${name}`), new Float32Array(blocks, lightStart + offset, 4));
        gl.uniform4fv(at("light.rim"), new Float32Array(blocks, lightStart + 304, 12 * 4));
        gl.uniform1uiv(at("light.rim_ends"), new Uint32Array(blocks, lightStart + 496, 1));
    });
}

/** @param {ArrayBuffer} job */
export async function wgsl(job) {
    const {device, module} = await openWebGpu("tests/apis/probe.wgsl");
    const pipeline = device.createComputePipeline({layout: "auto", compute: {module}});
    const cases = casesOf(job);
    const answers = bufferOf(device, new ArrayBuffer(cases.length * answerSize), GPUBufferUsage.MAP_READ);
    const commands = device.createCommandEncoder();
    cases.forEach(({blocks, question}, index) => {
        const probe = bufferOf(device, question, GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC);
        const buffers = [bufferOf(device, blocks, GPUBufferUsage.UNIFORM), probe];
        const entries = buffers.map((buffer, binding) => ({binding, resource: {buffer}}));
        const pass = commands.beginComputePass();
        pass.setPipeline(pipeline);
        pass.setBindGroup(0, device.createBindGroup({layout: pipeline.getBindGroupLayout(0), entries}));
        pass.dispatchWorkgroups(1);
        pass.end();
        commands.copyBufferToBuffer(probe, 0, answers, index * answerSize, answerSize);
    });
    return finish(device, commands, answers);
}
