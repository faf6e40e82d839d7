// @ts-check
// The set-up that WebGL2 and WebGPU need. Every fault is thrown.

/** @param {string} path From the root of the checkout. */
export async function textOf(path) {
    return (await fetch(`/${path}`)).text();
}

export function openWebGl() {
    const gl = document.createElement("canvas").getContext("webgl2");
    if (!gl) throw new Error("No WebGL2");
    return gl;
}

/**
 * Both stages come from one file, after mirrorcam.glsl. The vertex stage has VERTEX defined.
 * @param {WebGL2RenderingContext} gl
 * @param {string} path
 * @param {{defines?: string, captured?: string[]}} options
 */
export async function useProgram(gl, path, {defines = "", captured = []} = {}) {
    const body = (await textOf("include/mirrorcam/gpu/mirrorcam.glsl")) + (await textOf(path));
    const program = gl.createProgram();
    for (const stage of [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER]) {
        const shader = /** @type {WebGLShader} */ (gl.createShader(stage));
        gl.shaderSource(shader, `#version 300 es\n${stage === gl.VERTEX_SHADER ? "#define VERTEX" : ""}\n${defines}\n${body}`);
        gl.compileShader(shader);
        if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(`${gl.getShaderInfoLog(shader)}`);
        gl.attachShader(program, shader);
    }
    gl.transformFeedbackVaryings(program, captured, gl.INTERLEAVED_ATTRIBS);
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(`${gl.getProgramInfoLog(program)}`);
    gl.useProgram(program);
    return program;
}

/** @param {WebGL2RenderingContext} gl */
export function checkWebGl(gl) {
    const error = gl.getError();
    if (error !== gl.NO_ERROR) throw new Error(`WebGL error ${error}`);
}

/**
 * @param {string} path Its shader, which comes after mirrorcam.wgsl.
 * @param {"core" | "compatibility"} featureLevel Compatibility mode is a subset, so what it accepts is right in both.
 */
export async function openWebGpu(path, featureLevel = "compatibility") {
    const adapter = await navigator.gpu.requestAdapter({featureLevel});
    if (!adapter) throw new Error("No WebGPU");
    const device = await adapter.requestDevice();
    device.pushErrorScope("validation");
    const code = (await textOf("include/mirrorcam/gpu/mirrorcam.wgsl")) + (await textOf(path));
    return {device, module: device.createShaderModule({code})};
}

/**
 * @param {GPUDevice} device
 * @param {ArrayBuffer} bytes
 * @param {number} usage
 */
export function bufferOf(device, bytes, usage) {
    const buffer = device.createBuffer({size: bytes.byteLength, usage: usage | GPUBufferUsage.COPY_DST});
    device.queue.writeBuffer(buffer, 0, bytes);
    return buffer;
}

/**
 * Runs the commands, and gives what they leave in `output`.
 * @param {GPUDevice} device
 * @param {GPUCommandEncoder} commands
 * @param {GPUBuffer} output
 */
export async function finish(device, commands, output) {
    device.queue.submit([commands.finish()]);
    const error = await device.popErrorScope();
    if (error) throw new Error(error.message);
    await output.mapAsync(GPUMapMode.READ);
    return output.getMappedRange().slice(0);
}
