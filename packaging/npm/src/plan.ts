// A plan, read out of WebAssembly's memory.
import { type Matrix4, type Texture, Vector2, Vector4 } from "three";
import { C, CGlassPasses, CPass, CPlan, CUniforms, CView } from "../generated/layout.js";
import type { Figures } from "./budget.js";
import type { Pane } from "./panes.js";
import {
    getF32,
    getF32s,
    getF64,
    getMatrix,
    getU32,
    getU32s,
    getU64,
    type Pointer,
    type Scratch,
    structs,
    wasm,
} from "./wasm.js";

/** What one eye draws in one pass, and how the glass samples it. */
export interface PassView {
    world: Matrix4;
    projection: Matrix4;
    textureMatrix: Matrix4;
    size: Vector2;
    viewport: Vector4;
    scissor: Vector4;
    lodScale: number;
    /** The shader's MirrorUniforms, with positions measured from the plan's origin. */
    uniforms: Float32Array;
    /** Once it is drawn. */
    texture?: Texture;
}

export interface Pass {
    /** Its own, in the masks. */
    bit: number;
    /** The bit of the pass that sees its glass, or 0 for the main pass. */
    parent: number;
    /** The number of its texture, which lasts from frame to frame. */
    layer: number;
    isFading: boolean;
    isShared: boolean;
    /** None for an eye that does not see its glass. */
    views: (PassView | undefined)[];
}

/** Masks, with a bit for each pass. */
export interface GlassPasses {
    sampled: number;
    leftOutOf: number;
}

function readView(view: Pointer): PassView | undefined {
    if (getU32(view + CView.outcome) !== C.OK) return undefined;
    return {
        world: getMatrix(view + CView.world),
        projection: getMatrix(view + CView.projection),
        textureMatrix: getMatrix(view + CView.texture_matrix),
        size: new Vector2().fromArray(getU32s(view + CView.target_size, 2)),
        viewport: new Vector4().fromArray(getU32s(view + CView.viewport, 4)),
        scissor: new Vector4().fromArray(getU32s(view + CView.scissor, 4)),
        lodScale: getF64(view + CView.lod_scale),
        uniforms: getF32s(view + CView.uniforms, CUniforms.bytes / 4),
    };
}

export function readPasses(scratch: Scratch, planner: Pointer, plan: Pointer, origin: Pointer, eyes: number): Pass[] {
    const pass = structs(scratch, CPass.bytes);
    const views = structs(scratch, CView.bytes, 2);
    return Array.from({ length: getU32(plan + CPlan.pass_count) }, (_, index) => {
        wasm().mirrorcam_get_pass_double(planner, index, origin, pass, views);
        const parent = getU32(pass + CPass.parent);
        return {
            bit: 1 << index,
            parent: parent === C.NONE ? 0 : 1 << parent,
            layer: getU32(pass + CPass.layer),
            isFading: getF32(pass + CPass.weight) < 1,
            isShared: getU32(pass + CPass.mirror_count) > 1,
            views: Array.from({ length: eyes }, (_, eye) => readView(views + eye * CView.bytes)),
        };
    });
}

export function readGlass(scratch: Scratch, planner: Pointer, panes: readonly Pane[]): Map<Pane, GlassPasses> {
    const table = scratch(panes.length * CGlassPasses.bytes);
    wasm().mirrorcam_glass_table_double(planner, table);
    return new Map(
        panes.map((pane, index) => {
            const row = table + index * CGlassPasses.bytes;
            return [
                pane,
                { sampled: getU32(row + CGlassPasses.sampled), leftOutOf: getU32(row + CGlassPasses.left_out_of) },
            ];
        }),
    );
}

export function addFigures(figures: Figures, plan: Pointer): void {
    figures.resolutionScale = Math.min(figures.resolutionScale, getF32(plan + CPlan.resolution_scale));
    figures.dropped.tooSmall += getU64(plan + CPlan.too_small);
    figures.dropped.overPasses += getU64(plan + CPlan.over_pass_budget);
    figures.dropped.overBounces += getU64(plan + CPlan.over_bounce_budget);
    figures.dropped.overPixels += getU64(plan + CPlan.over_pixel_budget);
}
