// A three.js mesh's triangles, as the C interface takes them.
import type { BufferGeometry, InterleavedBufferAttribute, Mesh } from "three";
import { CMesh } from "../generated/layout.js";
import type { AnyMaterial } from "./three_types.js";
import { type Pointer, putF32s, putU32, putU32s, type Scratch, structs } from "./wasm.js";

/** Consecutive indices, or vertices where there are none. */
export interface Range {
    start: number;
    count: number;
}

export interface Triangles {
    positions: Float32Array;
    indices: Uint32Array;
}

export function materialsOf(mesh: Mesh): AnyMaterial[] {
    return Array.isArray(mesh.material) ? mesh.material : [mesh.material];
}

/** The whole triangles that three.js draws of a group, or of the whole geometry. */
export function drawnRange(geometry: BufferGeometry, group: Range = { start: 0, count: Infinity }): Range {
    const { drawRange, index, attributes } = geometry;
    const start = Math.max(drawRange.start, group.start, 0);
    const size = (index ?? attributes.position)?.count ?? 0;
    const count = Math.max(0, Math.min(drawRange.start + drawRange.count, group.start + group.count, size) - start);
    return { start, count: count - (count % 3) };
}

/** Changes whenever the positions or the indices are replaced, or marked by `needsUpdate`. */
export function revisionOf({ id, index, attributes: { position } }: BufferGeometry): string {
    const buffer = (position as InterleavedBufferAttribute | undefined)?.data ?? position;
    return [
        id,
        serialOf(buffer),
        buffer && "version" in buffer && buffer.version,
        serialOf(index),
        index?.version,
    ].join();
}

const serials = new WeakMap<object, number>();
let serialCount = 0;

function serialOf(value: object | null | undefined): number | undefined {
    if (!value) return undefined;
    if (!serials.has(value)) serials.set(value, ++serialCount);
    return serials.get(value);
}

/** The attribute's own getters undo interleaving and quantisation. */
export function positionsOf({ attributes: { position } }: BufferGeometry): Float32Array {
    const positions = new Float32Array(3 * (position?.count ?? 0));
    for (let i = 0; position && i < position.count; ++i) {
        positions[3 * i] = position.getX(i);
        positions[3 * i + 1] = position.getY(i);
        positions[3 * i + 2] = position.itemSize > 2 ? position.getZ(i) : 0;
    }
    return positions;
}

export function trianglesOf(geometry: BufferGeometry, ranges: readonly Range[]): Triangles {
    const indices = new Uint32Array(ranges.reduce((sum, range) => sum + range.count, 0));
    let next = 0;
    for (const { start, count } of ranges) {
        for (let i = start; i < start + count; ++i) indices[next++] = geometry.index?.getX(i) ?? i;
    }
    return { positions: positionsOf(geometry), indices };
}

export function putMesh(scratch: Scratch, { positions, indices }: Triangles, clockwise: boolean): Pointer {
    const mesh = structs(scratch, CMesh.bytes);
    const positionsAt = scratch(positions.byteLength);
    const indicesAt = scratch(indices.byteLength);
    putF32s(positionsAt, positions);
    putU32s(indicesAt, indices);
    putU32(mesh + CMesh.positions, positionsAt);
    putU32(mesh + CMesh.indices32, indicesAt);
    putU32(mesh + CMesh.position_count, positions.length / 3);
    putU32(mesh + CMesh.index_count, indices.length);
    putU32(mesh + CMesh.clockwise, Number(clockwise));
    return mesh;
}
