// Prepares a mesh for the library, and picks over the panes that it finds.
import { type BufferGeometry, Triangle, Vector3 } from "three";
import type { Range, Triangles } from "./triangles.js";

function forEachTriangle({ positions, indices }: Triangles, visit: (triangle: Triangle, index: number) => void): void {
    const triangle = new Triangle();
    for (let i = 0; 3 * i < indices.length; ++i) {
        for (const [k, corner] of [triangle.a, triangle.b, triangle.c].entries()) {
            corner.fromArray(positions, 3 * (indices[3 * i + k] ?? 0));
        }
        visit(triangle, i);
    }
}

/** The mean of the triangles' normals, by area: of length 1 for a flat mesh, and 0 for a closed one. */
export function meanNormal(triangles: Triangles): Vector3 {
    const normal = new Vector3();
    const sum = new Vector3();
    let area = 0;
    forEachTriangle(triangles, (triangle) => {
        area += triangle.getArea();
        sum.addScaledVector(triangle.getNormal(normal), triangle.getArea());
    });
    return sum.divideScalar(area || 1);
}

/** Moves a bulging mesh onto the plane that touches its front. */
export function flatten({ positions, indices }: Triangles, front: Vector3): void {
    const point = new Vector3();
    const heightOf = (index: number): number => point.fromArray(positions, 3 * index).dot(front);
    const top = indices.reduce((most, index) => Math.max(most, heightOf(index)), -Infinity);
    for (const index of indices) point.addScaledVector(front, top - heightOf(index)).toArray(positions, 3 * index);
}

/** A pane is trim, such as a slab's edge, if it is joined by any others to one of 32 times its area. */
export function trimOf(triangles: Triangles, paneOf: Uint32Array): (rank: number) => boolean {
    const areas = new Map<number, number>();
    const atCorner = new Map<string, number>();
    // A disjoint-set forest. The largest pane has the lowest rank, so it is the root of its piece.
    const parents = new Map<number, number>();
    const rootOf = (rank: number): number => {
        let root = rank;
        while (parents.has(root)) root = parents.get(root) ?? root;
        if (root !== rank) parents.set(rank, root);
        return root;
    };
    forEachTriangle(triangles, (triangle, index) => {
        const rank = paneOf[index] ?? 0;
        areas.set(rank, (areas.get(rank) ?? 0) + triangle.getArea());
        for (const { x, y, z } of [triangle.a, triangle.b, triangle.c]) {
            const corner = `${x} ${y} ${z}`;
            const [own, other] = [rootOf(rank), rootOf(atCorner.get(corner) ?? rank)];
            if (own !== other) parents.set(Math.max(own, other), Math.min(own, other));
            atCorner.set(corner, rank);
        }
    });
    return (rank) => 32 * (areas.get(rank) ?? 0) < (areas.get(rootOf(rank)) ?? 0);
}

/**
 * Sorts the geometry's triangles by their panes' `ranks`, if that saves draw calls. None leaves its group. It gives the
 * ranks in the order that the triangles now have.
 */
export function gatherPanes(geometry: BufferGeometry, { start }: Range, ranks: number[]): number[] {
    const bounds = new Set(geometry.groups.flatMap((group) => [group.start, group.start + group.count]));
    let segment = 0;
    const order = ranks.map((rank, i) => {
        if (bounds.has(start + 3 * i)) ++segment;
        return { segment, rank, first: start + 3 * i };
    });
    const sorted = order.sort((a, b) => a.segment - b.segment || a.rank - b.rank).map(({ rank }) => rank);
    const runsOf = (list: number[]): number => list.filter((rank, i) => rank !== list[i - 1]).length;
    if (runsOf(sorted) >= runsOf(ranks)) return ranks;

    const { index, attributes } = geometry;
    const before = Array.from({ length: (index ?? attributes.position)?.count ?? 0 }, (_, i) => index?.getX(i) ?? i);
    const after = [...before];
    for (const [i, { first }] of order.entries()) {
        for (const k of [0, 1, 2]) after[start + 3 * i + k] = before[first + k] ?? 0;
    }
    if (index) index.set(after).needsUpdate = true;
    else geometry.setIndex(after);
    return sorted;
}
