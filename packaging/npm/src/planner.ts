import { Vector3 } from "three";
import { C, CPlan } from "../generated/layout.js";
import type { Figures } from "./budget.js";
import type { Pane } from "./panes.js";
import { addFigures, type GlassPasses, type Pass, readGlass, readPasses } from "./plan.js";
import { putScene, type Request } from "./request.js";
import { describe, getU32s, malloc, type Pointer, putF64s, type Scratch, structs, wasm, withScratch } from "./wasm.js";

export interface Plan {
    passes: Pass[];
    glass: Map<Pane, GlassPasses>;
    /** For each object, the passes that may show it. */
    masks: Uint32Array;
    /** Near the eye, so that `float` serves the shader anywhere in the world. */
    origin: Vector3;
}

/** One pass fades out in four plans, and its rival fades in in four more. */
const plansToSettle = 8;

/** The library's own sentences for these two list the settings of C++. */
function explain(outcome: number): string {
    if (outcome === C.INVALID_BUDGET) return "A limit of the budget is negative or NaN.";
    if (outcome === C.INVALID_OPTIONS) return "Keep resolutionScale from 1/1024 to 4, and priority above 0.";
    return describe(outcome);
}

/** Of the first glass that was refused. `outcomes` has one for each pane. */
function problemOf({ surfaces }: Request, outcomes: Uint32Array): string | undefined {
    const index = outcomes.findIndex((each) => each >= C.INVALID_CAMERA || each === C.FIELD_TOO_WIDE);
    if (index < 0) return undefined;
    const mesh = surfaces.flatMap(({ mesh, panes }) => panes.map(() => mesh))[index];
    return `${mesh?.name || `Mesh ${mesh?.id}`}: ${explain(outcomes[index] ?? 0)}`;
}

/** The library's planner, which remembers one view's last frame so that its choices hold still. */
export class Planner {
    private memory: Pointer = 0;
    private maxPanes = 0;
    private maxOccluders = 0;

    /** A request that the library refuses gets no passes. `figures` then has the cause. */
    plan(request: Request, figures: Figures): Plan {
        const panes = request.surfaces.flatMap((surface) => surface.panes);
        const origin = new Vector3().setFromMatrixPosition(request.eyes[0].matrixWorld);
        this.reserve(panes.length, request.occluders.length);
        return withScratch((scratch) => {
            const outcomes = scratch(4 * panes.length);
            const scene = putScene(scratch, request, panes.length, outcomes);
            const plan = structs(scratch, CPlan.bytes);
            const originAt = scratch(24);
            putF64s(originAt, origin.toArray());

            // A program may draw only when something changes, so no frame may be the middle of a fade.
            let outcome: number;
            let passes: Pass[];
            let plans = 0;
            do {
                outcome = wasm().mirrorcam_plan_double(this.memory, scene, plan);
                passes = readPasses(scratch, this.memory, plan, originAt, request.eyes.length);
            } while (passes.some((pass) => pass.isFading) && ++plans < plansToSettle);

            const problem = outcome ? explain(outcome) : problemOf(request, getU32s(outcomes, panes.length));
            if (problem) figures.problem = problem;
            addFigures(figures, plan);
            const masks = this.cull(scratch, request.spheres);
            return { passes, glass: readGlass(scratch, this.memory, panes), masks, origin };
        });
    }

    release(): void {
        if (this.memory) wasm().free(this.memory);
        this.memory = 0;
    }

    private cull(scratch: Scratch, spheres: readonly number[]): Uint32Array {
        const count = spheres.length / 4;
        const spheresAt = scratch(8 * spheres.length);
        const masks = scratch(4 * count);
        putF64s(spheresAt, spheres);
        wasm().mirrorcam_cull_spheres_double(this.memory, spheresAt, 0, count, masks);
        return getU32s(masks, count);
    }

    private reserve(panes: number, occluders: number): void {
        if (this.memory && panes <= this.maxPanes && occluders <= this.maxOccluders) return;
        this.release();
        // With room to grow, since a new planner has forgotten the last frame.
        this.maxPanes = 2 * panes + 32;
        this.maxOccluders = 2 * occluders + 32;
        const size = wasm().mirrorcam_planner_size_double(2, this.maxPanes, this.maxOccluders);
        this.memory = malloc(size);
        wasm().mirrorcam_planner_init_double(this.memory, size, 2, this.maxPanes, this.maxOccluders);
    }
}
