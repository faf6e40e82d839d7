// The meshes that hide glass and objects, as the C interface's occluders.
import { BackSide, DoubleSide, type Material, Matrix4, type Mesh, NormalBlending, type Side } from "three";
import type { AnyMaterial, AnyMesh } from "./three_types.js";
import { drawnRange, putMesh, type Range, revisionOf, trianglesOf } from "./triangles.js";
import { getU32, type Pointer, wasm, withScratch } from "./wasm.js";

export interface Occluder {
    mesh: Pointer;
    world: Matrix4;
    twoSided: boolean;
}

/** Whether every pixel of a triangle hides what is behind it, where the geometry says. */
function isOpaque(material: AnyMaterial): boolean {
    const isCut = material.alphaTest > 0 || material.alphaHash || material.alphaToCoverage || material.wireframe;
    const isBlended = material.transparent || material.blending !== NormalBlending || material.transmission;
    const isMasked = material.clippingPlanes?.length || material.stencilWrite;
    const isMoved = material.isShaderMaterial || material.displacementMap;
    return material.visible && material.depthWrite && !(isCut || isBlended || isMasked || isMoved);
}

/** Whether the vertices are drawn where the geometry and the mesh's matrices put them. */
export function isRigid(mesh: AnyMesh): boolean {
    return !mesh.isSkinnedMesh && !mesh.isBatchedMesh;
}

function opaqueRanges({ geometry, material }: Mesh): Map<Side, Range[]> {
    const ranges = new Map<Side, Range[]>();
    const add = (paint: Material | undefined, group?: Range): void => {
        if (!paint || !isOpaque(paint)) return;
        if (!ranges.has(paint.side)) ranges.set(paint.side, []);
        ranges.get(paint.side)?.push(drawnRange(geometry, group));
    };
    if (Array.isArray(material)) for (const group of geometry.groups) add(material[group.materialIndex ?? 0], group);
    else add(material);
    return ranges;
}

function placingsOf(mesh: AnyMesh): Matrix4[] {
    const { instanceMatrix, matrixWorld } = mesh;
    if (!instanceMatrix) return [matrixWorld];
    return Array.from({ length: Math.min(mesh.count, instanceMatrix.count) }, (_, i) =>
        new Matrix4().fromArray(instanceMatrix.array, 16 * i).premultiply(matrixWorld),
    );
}

export class Walls {
    /** By geometry, revision and ranges. The pointer is null for a mesh that the library refused. */
    private readonly prepared = new Map<string, { mesh: Pointer; lastUse: number }>();

    occluders(meshes: readonly Mesh[], now: number): Occluder[] {
        const occluders: Occluder[] = [];
        for (const mesh of meshes) {
            if (!isRigid(mesh) || mesh.geometry.morphAttributes.position) continue;
            for (const [side, ranges] of opaqueRanges(mesh)) {
                const prepared = this.prepare(mesh, ranges, side === BackSide, now);
                if (!prepared) continue;
                for (const world of placingsOf(mesh)) {
                    occluders.push({ mesh: prepared, world, twoSided: side === DoubleSide });
                }
            }
        }
        return occluders;
    }

    /** Frees the meshes that have not been used since `time`. */
    releaseBefore(time: number): void {
        for (const [key, { mesh, lastUse }] of this.prepared) {
            if (lastUse >= time) continue;
            wasm().mirrorcam_occluder_mesh_destroy_double(mesh);
            this.prepared.delete(key);
        }
    }

    private prepare({ geometry }: Mesh, ranges: Range[], clockwise: boolean, now: number): Pointer {
        const key = `${revisionOf(geometry)} ${clockwise} ${ranges.map(({ start, count }) => [start, count])}`;
        const entry = this.prepared.get(key) ?? {
            lastUse: now,
            mesh: withScratch((scratch) => {
                const made = scratch(4);
                const mesh = putMesh(scratch, trianglesOf(geometry, ranges), clockwise);
                wasm().mirrorcam_occluder_mesh_create_double(mesh, made);
                return getU32(made);
            }),
        };
        entry.lastUse = now;
        this.prepared.set(key, entry);
        return entry.mesh;
    }
}
