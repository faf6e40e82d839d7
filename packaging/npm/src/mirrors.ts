import type { Color, Object3D } from "three";
import type { Budget, Figures } from "./budget.js";
import { SceneGlass } from "./scene_glass.js";

/** What all the glass of a scene shares. */
export interface Mirrors {
    readonly budget: Budget;
    /** The opaque meshes in these parts of the scene hide glass, and hide objects in the reflections. */
    walls: Object3D[];
    /** What glass shows when it has no pass, unless its material has an environment map. */
    readonly fallback: Color;
    readonly lastFrame: Readonly<Figures>;
}

export function mirrorsOf(scene: Object3D): Mirrors {
    return SceneGlass.of(scene);
}
