// One camera's plan, while it is drawn. A pass is drawn when its glass is first met, so glass that is never met is free.
import type { Camera, Object3D, Scene, Texture, Vector2, WebGLRenderer } from "three";
import { type Backdrop, screenInPass } from "./backdrop.js";
import type { Figures } from "./budget.js";
import type { Contents } from "./contents.js";
import type { Pane } from "./panes.js";
import type { Pass, PassView } from "./plan.js";
import type { Plan } from "./planner.js";
import { fitTarget, poseCamera, renderPass } from "./render_pass.js";
import { Hold, type Surface } from "./surface.js";
import type { View } from "./view.js";

/** What all the frames of a scene share. */
export interface Stage {
    scene: Scene;
    backdrop: Backdrop;
    /** Of the passes that are being drawn, by their cameras. */
    sights: Map<Camera, Sight>;
    /** Undoes what the innermost pass changed in the scene. That must last only until it has listed its objects. */
    restoreScene?: (() => void) | undefined;
}

export interface Frame {
    renderer: WebGLRenderer;
    view: View;
    eyes: readonly Camera[];
    size: Vector2;
    contents: Contents;
    plan: Plan;
    figures: Figures;
}

/** The picture that each texture holds now. A mesh's own target may serve several in a frame. */
const pictureIn = new WeakMap<Texture, PassView>();

export function restoreScene(stage: Stage): void {
    stage.restoreScene?.();
    stage.restoreScene = undefined;
}

/** Hides objects but not their children, and gives the way back. */
function hide(objects: readonly Object3D[]): () => void {
    const masks = objects.map(({ layers }) => layers.mask);
    for (const { layers } of objects) layers.mask = 0;
    return () => {
        for (const [index, { layers }] of objects.entries()) layers.mask ||= masks[index] ?? 0;
    };
}

/** One eye, in the main pass or in a mirror's. */
export class Sight {
    /** Run when its pass ends. */
    readonly afterwards: (() => void)[] = [];

    constructor(
        private readonly stage: Stage,
        readonly frame: Frame,
        private readonly eye: number,
        private readonly camera: Camera,
        /** Of its pass, or 0 for the main pass. */
        readonly bit = 0,
        private readonly handedness = 1,
        /** The glass that the light has come by. */
        private readonly chain: readonly Surface[] = [],
    ) {}

    /** Whether this pass looks through the pane, and so must not draw it. */
    leavesOut(pane: Pane): boolean {
        return ((this.frame.plan.glass.get(pane)?.leftOutOf ?? 0) & this.bit) !== 0;
    }

    /** The pane's picture as it is seen from here, drawn if it is not yet. There is none if it has no pass. */
    picture(mesh: Object3D, pane: Pane | undefined): PassView | undefined {
        const { plan, contents } = this.frame;
        const sampled = (pane && plan.glass.get(pane)?.sampled) || 0;
        const pass = plan.passes.find(({ bit, parent }) => sampled & bit && parent === this.bit);
        const view = pass?.views[this.eye];
        const surface = contents.surfaces.get(mesh);
        const isDrawn = view?.texture && pictureIn.get(view.texture) === view;
        if (pass && view && surface && !isDrawn) this.draw(surface, pass, view);
        return view;
    }

    private draw(surface: Surface, pass: Pass, view: PassView): void {
        const { stage, frame, eye } = this;
        const slot = 2 * pass.layer + eye;
        const isDirect = this.bit === 0;
        const takesOwn = surface.hold
            ? isDirect || surface.hold === Hold.everyBounce
            : isDirect && !pass.isShared && !eye;
        const target = (takesOwn && surface.target) || frame.view.target(slot, surface);
        const held = isDirect && surface.cameras?.[eye];
        const camera = held || frame.view.passCamera(slot, view.projection.elements[11] === 0);
        if (!held) camera.layers.mask = this.camera.layers.mask;
        poseCamera(camera, view, this.camera, frame.renderer.state.buffers.depth.getReversed());
        const drawsAll = surface.drawsAll ?? false;
        fitTarget(target, view, drawsAll);
        view.texture = target.texture;
        pictureIn.set(target.texture, view);
        frame.figures.passes += 1;
        frame.figures.pixels += view.size.x * view.size.y;

        const turn = surface.exit ? 1 : surface.radius === undefined ? -1 : 0;
        const inner = new Sight(stage, frame, eye, camera, pass.bit, this.handedness * turn, [...this.chain, surface]);
        restoreScene(stage);
        stage.restoreScene = inner.changeScene(drawsAll);
        stage.sights.set(camera, inner);
        try {
            renderPass(frame.renderer, stage.scene, this.camera, camera, target, drawsAll);
        } finally {
            restoreScene(stage);
            stage.sights.delete(camera);
            for (const act of inner.afterwards.reverse()) act();
        }
    }

    /** Takes out what this pass cannot show, and gives the way back. */
    private changeScene(drawsAll: boolean): () => void {
        const { contents, plan, eyes } = this.frame;
        const hidden = drawsAll ? [] : contents.objects.filter((_, i) => !((plan.masks[i] ?? 0) & this.bit));
        for (const surface of contents.surfaces.values()) {
            // Glass with one target for every bounce cannot be seen inside the pass that is being drawn into it.
            const isBusy = surface.hold === Hold.everyBounce && this.chain.includes(surface);
            const isLeftOut = surface.hidesChildren && surface.panes.some((pane) => this.leavesOut(pane));
            if (isBusy || isLeftOut) surface.mesh.traverse((part) => hidden.push(part));
        }
        const show = hide(hidden);
        const placing = screenInPass(eyes[this.eye] ?? this.camera, this.camera, this.handedness);
        const standDown = this.stage.backdrop.standIn(this.stage.scene, this.camera, placing);
        return () => {
            show();
            standDown();
        };
    }
}
