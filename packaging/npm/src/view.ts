// What is kept from frame to frame for one camera, or for one pair of eyes.
import {
    type Camera,
    HalfFloatType,
    LinearFilter,
    LinearMipmapLinearFilter,
    OrthographicCamera,
    PerspectiveCamera,
    type WebGLRenderer,
    WebGLRenderTarget,
} from "three";
import { Planner } from "./planner.js";
import type { Surface } from "./surface.js";

export function newTarget(samples: number, width = 1, height = 1): WebGLRenderTarget {
    return new WebGLRenderTarget(width, height, { samples, type: HalfFloatType });
}

export class View {
    renderer: WebGLRenderer | undefined;
    camera: Camera | undefined;
    /** The number of the scene's render that last planned with it. */
    lastUse = -Infinity;
    readonly planner = new Planner();
    private readonly targets = new Map<number, { target: WebGLRenderTarget; lastUse: number }>();
    /** Never dropped, since three.js keeps a texture for each camera that has ever seen a transmissive material. */
    private readonly cameras: Camera[] = [];

    target(slot: number, { samples, isRough = false }: Surface): WebGLRenderTarget {
        const target = this.targets.get(slot)?.target ?? newTarget(samples);
        if (target.samples !== samples || target.texture.generateMipmaps !== isRough) target.dispose();
        target.samples = samples;
        target.texture.generateMipmaps = isRough;
        target.texture.minFilter = isRough ? LinearMipmapLinearFilter : LinearFilter;
        this.targets.set(slot, { target, lastUse: this.lastUse });
        return target;
    }

    passCamera(slot: number, isOrthographic: boolean): Camera {
        const index = 2 * slot + Number(isOrthographic);
        this.cameras[index] ??= isOrthographic ? new OrthographicCamera() : new PerspectiveCamera();
        return this.cameras[index];
    }

    /** Frees what has not been used since `time`. */
    releaseBefore(time: number): void {
        for (const [slot, { target, lastUse }] of this.targets) {
            if (lastUse >= time) continue;
            target.dispose();
            this.targets.delete(slot);
        }
        if (this.lastUse >= time) return;
        this.planner.release();
        this.renderer = this.camera = undefined;
    }
}

const maxViews = 12;

/** The view that last served this camera, or else a free one, or else the one that has waited longest. */
export function viewFor(views: View[], renderer: WebGLRenderer, camera: Camera): View {
    const view =
        views.find((each) => each.renderer === renderer && each.camera === camera) ??
        views.find((each) => !each.camera) ??
        (views.length < maxViews ? new View() : views.reduce((a, b) => (b.lastUse < a.lastUse ? b : a)));
    if (!views.includes(view)) views.push(view);
    return Object.assign(view, { renderer, camera });
}
