// The flat faces of a geometry, each as the C interface's mirror.
import { Box3, type BufferGeometry } from "three";
import { CMirror } from "../generated/layout.js";
import { flatten, gatherPanes, meanNormal, trimOf } from "./mesh_tools.js";
import { drawnRange, positionsOf, putMesh, type Range, trianglesOf } from "./triangles.js";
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

        const paneOf = getU32s(owners, triangleCount);
        const isTrim = trimOf(triangles, paneOf);
        const byRank = Array.from({ length: Math.min(getU32(found), room) }, (_, i) =>
            isTrim(i) ? undefined : { id: ++paneCount, shape: getBytes(mirrors + i * CMirror.bytes, CMirror.bytes) },
        );
        const ranks = Array.from(paneOf, (rank) => (byRank[rank] ? rank : room));
        const runs: Run[] = [];
        for (const [triangle, rank] of gatherPanes(geometry, range, ranks).entries()) {
            const last = runs.at(-1);
            if (last && last.pane === byRank[rank]) last.count += 3;
            else runs.push({ start: range.start + 3 * triangle, count: 3, pane: byRank[rank] });
        }
        return { panes: byRank.filter((pane) => pane !== undefined), runs, isClosed };
    });
}
