// The flat faces of a geometry, each as the C interface's mirror.
import { Box3, type BufferGeometry, Triangle, Vector3 } from "three";
import { CMirror } from "../generated/layout.js";
import { drawnRange, positionsOf, putMesh, type Range, type Triangles, trianglesOf } from "./triangles.js";
import { check, getBytes, getU32, getU32s, putF64s, wasm, withScratch } from "./wasm.js";

export interface Pane {
    /** The planner's history of the pane goes by it. */
    id: number;
    /** A MirrorcamMirror with the shape alone. Since it is kept here, glass owns no WebAssembly memory. */
    shape: Uint8Array;
}

/** Consecutive triangles of one pane, or of none. */
export interface Run extends Range {
    pane: Pane | undefined;
}

export interface MeshPanes {
    /** Largest first. */
    panes: Pane[];
    runs: Run[];
    /** Whether the faces enclose a solid, so that none is seen from behind. */
    isClosed: boolean;
}

const maxPanes = 4096;
let paneCount = 0;

/** The rectangle of the local XY plane behind which the geometry is seen, or none if it is empty. */
export function boundingPanes(geometry: BufferGeometry): Pane[] {
    const { min, max } = new Box3().setFromArray(positionsOf(geometry));
    if (min.x > max.x) return [];
    // A point at height z is seen against the plane z × tan(slant) away. This allows a slant of 83°.
    const reach = 8 * Math.max(max.z, -min.z);
    return withScratch((scratch) => {
        const mirror = scratch(CMirror.bytes);
        wasm().mirrorcam_mirror_init_double(mirror, CMirror.bytes);
        putF64s(mirror + CMirror.size, [max.x - min.x + 2 * reach, max.y - min.y + 2 * reach]);
        putF64s(mirror + CMirror.center, [(min.x + max.x) / 2, (min.y + max.y) / 2, 0]);
        return [{ id: ++paneCount, shape: getBytes(mirror, CMirror.bytes) }];
    });
}

/** The mean of the triangles' normals, by area: of length 1 for a flat mesh, and 0 for a closed one. */
function meanNormal({ positions, indices }: Triangles): Vector3 {
    const triangle = new Triangle();
    const normal = new Vector3();
    const sum = new Vector3();
    let area = 0;
    for (let i = 0; i < indices.length; i += 3) {
        for (const [k, corner] of [triangle.a, triangle.b, triangle.c].entries()) {
            corner.fromArray(positions, 3 * (indices[i + k] ?? 0));
        }
        area += triangle.getArea();
        sum.addScaledVector(triangle.getNormal(normal), triangle.getArea());
    }
    return sum.divideScalar(area || 1);
}

/** Moves a bulging mesh onto the plane that touches its front. */
function flatten({ positions, indices }: Triangles, front: Vector3): void {
    const point = new Vector3();
    const heightOf = (index: number): number => point.fromArray(positions, 3 * index).dot(front);
    const top = indices.reduce((most, index) => Math.max(most, heightOf(index)), -Infinity);
    for (const index of indices) point.addScaledVector(front, top - heightOf(index)).toArray(positions, 3 * index);
}

/** Throws if the library refuses the mesh. The mesh of convex glass may be modelled flat or curved. */
export function meshPanes(geometry: BufferGeometry, clockwise: boolean, isConvex: boolean): MeshPanes {
    const range = drawnRange(geometry);
    if (range.count === 0) return { panes: [], runs: [], isClosed: false };
    const triangles = trianglesOf(geometry, [range]);
    const normal = meanNormal(triangles);
    const isClosed = normal.length() < 0.01;
    if (isConvex && !isClosed) flatten(triangles, normal.setLength(clockwise ? -1 : 1));

    return withScratch((scratch) => {
        const triangleCount = range.count / 3;
        const room = Math.min(triangleCount, maxPanes);
        const mirrors = scratch(room * CMirror.bytes);
        for (let i = 0; i < room; ++i) wasm().mirrorcam_mirror_init_double(mirrors + i * CMirror.bytes, CMirror.bytes);
        const found = scratch(4);
        const owners = scratch(4 * triangleCount);
        check(wasm().mirrorcam_panes_of_double(putMesh(scratch, triangles, clockwise), mirrors, room, found, owners));

        const panes = Array.from({ length: Math.min(getU32(found), room) }, (_, i) => ({
            id: ++paneCount,
            shape: getBytes(mirrors + i * CMirror.bytes, CMirror.bytes),
        }));
        const runs: Run[] = [];
        for (const [triangle, owner] of getU32s(owners, triangleCount).entries()) {
            const last = runs.at(-1);
            if (last && last.pane === panes[owner]) last.count += 3;
            else runs.push({ start: range.start + 3 * triangle, count: 3, pane: panes[owner] });
        }
        return { panes, runs, isClosed };
    });
}
