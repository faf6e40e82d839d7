// What to plan, written as the C interface's scene.
import { type Camera, Matrix4, type Vector2 } from "three";
import { C, CCamera, CMeshOccluder, CMirror, CScene } from "../generated/layout.js";
import type { Budget } from "./budget.js";
import { putGlass, type Surface } from "./surface.js";
import type { Occluder } from "./walls.js";
import { type Pointer, putF32, putF64s, putU32, putU32s, putU64, type Scratch, structs, wasm } from "./wasm.js";

export interface Request {
    /** One, or two of the same size. */
    eyes: readonly [Camera, ...Camera[]];
    size: Vector2;
    reversedDepth: boolean;
    maxTextureSize: number;
    surfaces: readonly Surface[];
    occluders: readonly Occluder[];
    /** Four numbers for each object to cull. */
    spheres: readonly number[];
    budget: Budget;
}

/** From depth in [-1, 1] to depth in [1, 0]. */
const reverseDepth = /* @__PURE__ */ new Matrix4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -0.5, 0.5, 0, 0, 0, 1);

/** The module has only the planner for two eyes, so a single camera is given as both. */
function putEyes(scratch: Scratch, { eyes, size, reversedDepth }: Request): Pointer {
    const first = structs(scratch, CCamera.bytes, 2);
    for (const [index, eye] of [eyes[0], eyes[1] ?? eyes[0]].entries()) {
        const at = first + index * CCamera.bytes;
        const projection = eye.projectionMatrix.clone();
        // three.js reverses a camera only when it first draws with it.
        if (reversedDepth && !eye.reversedDepth) projection.premultiply(reverseDepth);
        putU32(at + CCamera.clip, reversedDepth ? C.CLIP_OPENGL_REVERSED : C.CLIP_OPENGL);
        // three.js leaves a camera's scale out of its view matrix, but not out of `matrixWorld`.
        putF64s(at + CCamera.world, eye.matrixWorldInverse.clone().invert().elements);
        putF64s(at + CCamera.projection, projection.elements);
        putU32s(at + CCamera.size, [size.x, size.y]);
    }
    return first;
}

function putOptions(at: Pointer, surface: Surface, index: number, { eyes, size }: Request): void {
    // So that glass which a shader's ripples bring into sight has a pass, or as room for a blur.
    const margin = surface.spansScreen ? Math.min(size.y / 8, 1024) : surface.isRough ? 32 : 0;
    putU32(at + CMirror.margin, margin);
    // Aligned, the mipmaps stay put on the screen as the crop moves.
    if (surface.isRough) putU32(at + CMirror.alignment, 16);
    if (surface.spansScreen) putU32(at + CMirror.fit, C.FIT_SCREEN);
    putF32(at + CMirror.resolution_scale, surface.resolutionScale);
    putF32(at + CMirror.priority, surface.priority);
    putU32(at + CMirror.tags, surface.mesh.layers.mask);
    putU32(
        at + CMirror.shows,
        [...eyes, ...(surface.cameras ?? [])].reduce((mask, eye) => mask | eye.layers.mask, 0),
    );
    // Coplanar mirrors share a pass only if they agree on this, and a value so small does nothing else.
    const kind = surface.hold ? 64 + index : surface.samples;
    putF32(at + CMirror.min_resolution_scale, kind * 1e-9);
}

function putMirrors(scratch: Scratch, request: Request, count: number): Pointer {
    const first = scratch(count * CMirror.bytes);
    let at = first;
    for (const [index, surface] of request.surfaces.entries()) {
        for (const [rank, pane] of surface.panes.entries()) {
            putGlass(scratch, at, surface, pane, rank);
            putU64(at + CMirror.id, pane.id);
            putOptions(at, surface, index, request);
            at += CMirror.bytes;
        }
    }
    return first;
}

function putOccluders(scratch: Scratch, occluders: readonly Occluder[]): Pointer {
    const first = structs(scratch, CMeshOccluder.bytes, occluders.length);
    for (const [index, { mesh, world, twoSided }] of occluders.entries()) {
        const at = first + index * CMeshOccluder.bytes;
        putU32(at + CMeshOccluder.mesh, mesh);
        putU32(at + CMeshOccluder.two_sided, Number(twoSided));
        putF64s(at + CMeshOccluder.world, world.elements);
    }
    return first;
}

/** Textures are rounded up in size, which would make a mirror that fills the screen cost more than the screen. */
function largestTexture({ size, surfaces, maxTextureSize }: Request): number[] {
    const mayExceedScreen = surfaces.some(
        ({ radius, resolutionScale, isRough, spansScreen }) =>
            radius !== undefined || resolutionScale > 1 || isRough || spansScreen,
    );
    return size.toArray().map((side) => Math.min(mayExceedScreen ? 32768 : Math.max(side, 1), maxTextureSize));
}

function putBudget(scene: Pointer, request: Request): void {
    const { budget } = request;
    putU32(scene + CScene.targets, C.TARGETS_TEXTURES);
    putU32s(scene + CScene.atlas_size, largestTexture(request));
    putU32(scene + CScene.max_passes, Math.min(budget.maxPasses, 32));
    putU32(scene + CScene.max_bounces, Math.min(budget.maxBounces, 32));
    // The library counts the pixels of both eyes.
    putU64(scene + CScene.max_pixels, 2 * Math.min(budget.maxPixels, 2 ** 40));
    putF32(scene + CScene.min_screen_area, budget.minScreenArea);
}

export function putScene(scratch: Scratch, request: Request, paneCount: number, outcomes: Pointer): Pointer {
    const scene = scratch(CScene.bytes);
    wasm().mirrorcam_scene_init_double(scene, CScene.bytes);
    putU32(scene + CScene.eyes, putEyes(scratch, request));
    putU32(scene + CScene.eye_count, 2);
    putU32(scene + CScene.mirrors, putMirrors(scratch, request, paneCount));
    putU32(scene + CScene.mirror_count, paneCount);
    putU32(scene + CScene.mesh_occluders, putOccluders(scratch, request.occluders));
    putU32(scene + CScene.mesh_occluder_count, request.occluders.length);
    putU32(scene + CScene.outcomes, outcomes);
    putBudget(scene, request);
    return scene;
}
