// The library's C interface, and its memory.
import { inflateSync } from "fflate";
import { Matrix4 } from "three";
import { C } from "../generated/layout.js";
import deflated from "../generated/mirrorcam.wasm.deflate";

/** An address in the WebAssembly memory. */
export type Pointer = number;

/** As in mirrorcam.h. Each result is an outcome, unless its type says otherwise. */
interface Functions {
    describe(outcome: number): Pointer;
    mirror_init(mirror: Pointer, size: number): number;
    panes_of(mesh: Pointer, panes: Pointer, maxPanes: number, count: Pointer, paneOfTriangle: Pointer): number;
    occluder_mesh_create(mesh: Pointer, made: Pointer): number;
    occluder_mesh_destroy(mesh: Pointer): void;
    moving_crossing(before: Pointer, now: Pointer, from: Pointer, to: Pointer, crossing: Pointer): number;
    planner_size(eyes: number, mirrors: number, occluders: number): number;
    planner_init(planner: Pointer, size: number, eyes: number, mirrors: number, occluders: number): number;
    scene_init(scene: Pointer, size: number): number;
    plan(planner: Pointer, scene: Pointer, plan: Pointer): number;
    get_pass(planner: Pointer, index: number, origin: Pointer, pass: Pointer, views: Pointer): number;
    cull_spheres(planner: Pointer, spheres: Pointer, stride: number, count: number, masks: Pointer): number;
    glass_table(planner: Pointer, table: Pointer): number;
}

type Exports = { [Name in keyof Functions as `mirrorcam_${Name}_double`]: Functions[Name] } & {
    memory: WebAssembly.Memory;
    malloc(size: number): Pointer;
    free(pointer: Pointer): void;
    _initialize(): void;
};

function viewsOf({ buffer }: WebAssembly.Memory) {
    const u8 = new Uint8Array(buffer);
    return { u8, u32: new Uint32Array(buffer), f32: new Float32Array(buffer), f64: new Float64Array(buffer) };
}

let instance: Exports | undefined;
/** Any call that allocates may replace these arrays. */
let heap: ReturnType<typeof viewsOf>;

/** Compiles at first use, and without a promise, so that a program's first frame has its reflections. */
export function wasm(): Exports {
    if (instance) return instance;
    const module = new WebAssembly.Module(inflateSync(Uint8Array.from(atob(deflated), (c) => c.charCodeAt(0))));
    const refresh = (): void => {
        heap = viewsOf(wasm().memory);
    };
    const env = { emscripten_notify_memory_growth: refresh, JS_cos: Math.cos, JS_sin: Math.sin, JS_floor: Math.floor };
    instance = new WebAssembly.Instance(module, { env }).exports as Exports;
    refresh();
    instance._initialize();
    return instance;
}

export function malloc(bytes: number): Pointer {
    const pointer = wasm().malloc(Math.max(bytes, 1));
    if (!pointer) throw new RangeError("mirrorcam: WebAssembly is out of memory.");
    return pointer;
}

/** Gives zeroed memory, which lasts until `withScratch` returns. */
export type Scratch = (bytes: number) => Pointer;

export function withScratch<Result>(use: (scratch: Scratch) => Result): Result {
    const blocks: Pointer[] = [];
    try {
        return use((bytes) => {
            const pointer = malloc(bytes);
            blocks.push(pointer);
            heap.u8.fill(0, pointer, pointer + bytes);
            return pointer;
        });
    } finally {
        for (const pointer of blocks) wasm().free(pointer);
    }
}

/** An array of structs, each with its `struct_size` set. */
export function structs(scratch: Scratch, bytes: number, count = 1): Pointer {
    const first = scratch(bytes * count);
    for (let i = 0; i < count; ++i) putU32(first + i * bytes, bytes);
    return first;
}

export const getU32 = (at: Pointer): number => heap.u32[at / 4] ?? 0;
export const getU64 = (at: Pointer): number => getU32(at) + getU32(at + 4) * 2 ** 32;
export const getF32 = (at: Pointer): number => heap.f32[at / 4] ?? 0;
export const getF64 = (at: Pointer): number => heap.f64[at / 8] ?? 0;
export const getBytes = (at: Pointer, count: number): Uint8Array => heap.u8.slice(at, at + count);
export const getU32s = (at: Pointer, count: number): Uint32Array => heap.u32.slice(at / 4, at / 4 + count);
export const getF32s = (at: Pointer, count: number): Float32Array => heap.f32.slice(at / 4, at / 4 + count);
export const getMatrix = (at: Pointer): Matrix4 => new Matrix4().fromArray(heap.f64, at / 8);

export const putBytes = (at: Pointer, values: Uint8Array): void => heap.u8.set(values, at);
export const putU32s = (at: Pointer, values: ArrayLike<number>): void => heap.u32.set(values, at / 4);
export const putF32s = (at: Pointer, values: ArrayLike<number>): void => heap.f32.set(values, at / 4);
export const putF64s = (at: Pointer, values: ArrayLike<number>): void => heap.f64.set(values, at / 8);

export function putU32(at: Pointer, value: number): void {
    heap.u32[at / 4] = value;
}

export function putF32(at: Pointer, value: number): void {
    heap.f32[at / 4] = value;
}

export function putU64(at: Pointer, value: number): void {
    putU32s(at, [value, value / 2 ** 32]);
}

/** The library's sentence for an outcome. */
export function describe(outcome: number): string {
    const text = wasm().mirrorcam_describe_double(outcome);
    return String.fromCharCode(...heap.u8.subarray(text, heap.u8.indexOf(0, text)));
}

export function check(outcome: number): void {
    if (outcome !== C.OK) throw new Error(`mirrorcam: ${describe(outcome)}`);
}
