import {
    BackSide,
    type Camera,
    DoubleSide,
    type Matrix4,
    type Mesh,
    type Scene,
    type Side,
    type Vector3,
    type WebGLRenderer,
} from "three";
import { C, CCrossing, CMirror } from "../generated/layout.js";
import { bind, canSample, isRough, patch, placeGlass, Use } from "./glass_material.js";
import { type MeshPanes, meshPanes } from "./panes.js";
import type { PassView } from "./plan.js";
import { override } from "./render_pass.js";
import { SceneGlass } from "./scene_glass.js";
import { putGlass, type Surface, surfaces } from "./surface.js";
import type { AnyMaterial, AnyMesh } from "./three_types.js";
import { drawnRange, materialsOf, type Range, revisionOf } from "./triangles.js";
import { isRigid } from "./walls.js";
import { getMatrix, putF64s, structs, wasm, withScratch } from "./wasm.js";

export interface GlassOptions {
    /** Makes it convex: the radius of its sphere, in world units. */
    radius?: number | undefined;
    /** Samples for each texel of its passes. The default is 4. */
    multisample?: number | undefined;
}

/** Triangles that draw alike. */
interface Draw extends Range {
    picture: PassView | undefined;
}

/** three.js turns a double-sided transmissive material to BackSide while it draws what shows through it. */
function sideOf({ side, transmission }: AnyMaterial): Side {
    return transmission && side === BackSide ? DoubleSide : side;
}

/** From inside `onBeforeRender`, leaves three.js nothing of the mesh to draw this time. */
function skipOwnDraw(mesh: Mesh): void {
    const restoreRange = override(mesh.geometry.drawRange, { count: -1 });
    const restoreHook = override(mesh, {
        onAfterRender: (...given) => {
            restoreRange();
            restoreHook();
            mesh.onAfterRender(...given);
        },
    });
}

/** Makes each flat face of a mesh a mirror. The mesh keeps its geometry, its material and its place in the scene. */
export class Glass {
    readonly mesh: Mesh;
    /** The radius of convex glass. */
    radius: number | undefined;
    /** Texels for each pixel of the screen, along an axis: up to 4. */
    resolutionScale = 1;
    /** Multiplies its area on the screen, when the budget must choose. */
    priority = 1;

    private readonly samples: number;
    private readonly unhook: () => void;
    private faces: (MeshPanes & { revision: string }) | undefined;
    private portalExit: Glass | undefined;
    private isDisposed = false;

    /** Throws if the mesh cannot be glass. */
    constructor(mesh: Mesh, options: GlassOptions = {}) {
        if (!mesh?.isMesh)
            throw new TypeError("mirrorcam: Glass needs a Mesh. For a group, make one of each mesh in it.");
        if (!isRigid(mesh) || (mesh as AnyMesh).isInstancedMesh) {
            throw new TypeError("mirrorcam: Glass needs a plain Mesh, and not a skinned, instanced or batched one.");
        }
        if (!materialsOf(mesh).some(canSample))
            throw new TypeError("mirrorcam: Glass needs a built-in material such as MeshStandardMaterial.");
        if (surfaces.has(mesh)) throw new TypeError("mirrorcam: this mesh is glass already.");
        this.mesh = mesh;
        this.radius = options.radius;
        this.samples = options.multisample ?? 4;
        this.panes();
        for (const material of materialsOf(mesh).filter(canSample)) patch(material);

        const { onBeforeRender } = mesh;
        const hook: Mesh["onBeforeRender"] = (...given) => {
            onBeforeRender.apply(mesh, given);
            const [renderer, scene, camera, , material, group] = given;
            if (this.isDisposed || material === scene.overrideMaterial || !canSample(material)) return;
            this.draw(renderer, scene, camera, material, (group as unknown as Range | null) ?? undefined);
            skipOwnDraw(mesh);
        };
        mesh.onBeforeRender = hook;
        this.unhook = () => {
            if (mesh.onBeforeRender === hook) mesh.onBeforeRender = onBeforeRender;
        };
        surfaces.set(mesh, () => this.surface());
    }

    /** Makes it a portal, which shows what is in front of that glass. */
    get exit(): Glass | undefined {
        return this.portalExit;
    }

    set exit(exit: Glass | undefined) {
        if (exit && !(exit instanceof Glass)) throw new TypeError("mirrorcam: a portal's exit must be a Glass.");
        this.portalExit = exit;
    }

    /** If a step between two world points goes into this portal, the matrix that takes a pose to the other side. */
    crossing(from: Vector3, to: Vector3): Matrix4 | undefined {
        if (!this.exit) return undefined;
        for (const { mesh } of [this, this.exit]) mesh.updateWorldMatrix(true, false);
        const surface = this.surface();
        return withScratch((scratch) => {
            const portal = scratch(CMirror.bytes);
            const crossing = structs(scratch, CCrossing.bytes);
            const step = scratch(48);
            putF64s(step, [...from, ...to]);
            const isCrossed = surface.panes.some((pane, rank) => {
                putGlass(scratch, portal, surface, pane, rank);
                return wasm().mirrorcam_moving_crossing_double(portal, portal, step, step + 24, crossing) === C.OK;
            });
            return isCrossed ? getMatrix(crossing + CCrossing.exit_from_entry) : undefined;
        });
    }

    /** Makes the mesh an ordinary one again. With a scene's last glass, it frees all that the scene's glass shared. */
    dispose(): void {
        if (this.isDisposed) return;
        this.isDisposed = true;
        this.unhook();
        surfaces.delete(this.mesh);
        SceneGlass.forget(this.mesh);
    }

    private panes(): MeshPanes {
        const { geometry } = this.mesh;
        const clockwise = materialsOf(this.mesh).every((material) => sideOf(material) === BackSide);
        const isConvex = this.radius !== undefined;
        const revision = (): string =>
            [revisionOf(geometry), ...Object.values(drawnRange(geometry)), clockwise, isConvex].join();
        // Finding the panes may sort the indices, so the revision is read after it.
        if (this.faces?.revision !== revision()) {
            this.faces = { ...meshPanes(geometry, clockwise, isConvex), revision: revision() };
        }
        return this.faces;
    }

    private surface(): Surface {
        const { mesh, exit, radius, resolutionScale, priority, samples } = this;
        const { panes, isClosed } = this.panes();
        const materials = materialsOf(mesh);
        // An exit need not be in the scene.
        if (exit && !exit.mesh.parent) exit.mesh.updateMatrixWorld();
        return {
            mesh,
            panes,
            twoSided: !isClosed && materials.some((material) => sideOf(material) === DoubleSide),
            resolutionScale,
            priority,
            samples,
            radius,
            exit: exit && { mesh: exit.mesh, panes: exit.panes().panes },
            isRough: !exit && materials.some(isRough),
        };
    }

    /** Draws the mesh a pane at a time, each with its own picture. */
    private draw(renderer: WebGLRenderer, scene: Scene, camera: Camera, material: AnyMaterial, group?: Range): void {
        const { mesh } = this;
        const glass = SceneGlass.of(scene);
        const sight = glass.sight(renderer, camera, mesh);
        const range = drawnRange(mesh.geometry, group);
        const draws: Draw[] = [];
        for (const { pane, ...run } of this.panes().runs) {
            const start = Math.max(run.start, range.start);
            const count = Math.min(run.start + run.count, range.start + range.count) - start;
            if (count <= 0 || (pane && sight.leavesOut(pane))) continue;
            const picture = sight.picture(mesh, pane);
            const last = draws.at(-1);
            if (last && last.picture === picture && last.start + last.count === start) last.count += count;
            else draws.push({ start, count, picture });
        }

        const { isMeshStandardMaterial, envMap } = material;
        const use = isMeshStandardMaterial && !this.exit ? Use.radiance : Use.color;
        const hasProbe = !this.exit && (envMap || (isMeshStandardMaterial && scene.environment));
        patch(material);
        placeGlass(mesh.matrixWorld, sight.frame.plan.origin, scene);
        mesh.modelViewMatrix.multiplyMatrices(camera.matrixWorldInverse, mesh.matrixWorld);
        mesh.normalMatrix.getNormalMatrix(mesh.modelViewMatrix);
        for (const { start, count, picture } of draws) {
            bind(
                renderer,
                picture || !hasProbe ? use : Use.none,
                picture?.texture ?? glass.fallbackMap.texture(),
                picture,
            );
            renderer.renderBufferDirect(camera, scene, mesh.geometry, material, mesh, { start, count });
        }
        bind(renderer, Use.none);
    }
}
