// What a plan needs to know of a Reflector or a Glass.
import type { Camera, Matrix4, Mesh, Object3D, WebGLRenderTarget } from "three";
import { C, CMirror } from "../generated/layout.js";
import type { Pane } from "./panes.js";
import { type Pointer, putBytes, putF64s, putU32, type Scratch } from "./wasm.js";

/** Which of a mesh's passes the user's code depends on. Those are not shared, and draw into its own target. */
export enum Hold {
    none,
    direct,
    everyBounce,
}

/** A mesh with glass, as it is in this frame. */
export interface Surface {
    mesh: Mesh;
    panes: readonly Pane[];
    twoSided: boolean;
    resolutionScale: number;
    priority: number;
    samples: number;
    radius?: number | undefined;
    /** The other end of a portal. */
    exit?: { mesh: Mesh; panes: readonly Pane[] } | undefined;
    /** The pass needs mipmaps. */
    isRough?: boolean;
    /** The user's shader samples the pass, and takes its texture to span the screen. */
    spansScreen?: boolean;
    /** The user's code may move things for the pass, or sample any part of it. So nothing in it is spared. */
    drawsAll?: boolean;
    /** The mesh's children are left out of its own pass. */
    hidesChildren?: boolean;
    hold?: Hold;
    /** For the pass that is seen directly: the cameras that the user holds, by eye, and the mesh's own target. */
    cameras?: Camera[] | undefined;
    target?: WebGLRenderTarget | undefined;
}

/** For each mesh with glass, its surface as the given eyes see it. */
export const surfaces = new WeakMap<Object3D, (eyes: readonly [Camera, ...Camera[]]) => Surface>();

function putPane(at: Pointer, pane: Pane, world: Matrix4): void {
    putBytes(at, pane.shape);
    putF64s(at + CMirror.world, world.elements);
}

/** Writes the geometry of one pane. A portal's pane leads to the exit's of the same rank, or else to its largest. */
export function putGlass(scratch: Scratch, at: Pointer, surface: Surface, pane: Pane, rank: number): void {
    const { mesh, exit, radius } = surface;
    putPane(at, pane, mesh.matrixWorld);
    putU32(at + CMirror.two_sided, Number(surface.twoSided));
    const exitPane = exit?.panes[rank] ?? exit?.panes[0];
    if (exit && exitPane) {
        const exitAt = scratch(CMirror.bytes);
        putPane(exitAt, exitPane, exit.mesh.matrixWorld);
        putU32(at + CMirror.kind, C.KIND_PORTAL);
        putU32(at + CMirror.exit_mirror, exitAt);
    } else if (radius !== undefined) {
        putU32(at + CMirror.kind, C.KIND_CONVEX);
        putF64s(at + CMirror.radius, [radius]);
    }
}
