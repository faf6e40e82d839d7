// All the glass of one scene: when to plan, and what to keep.
import {
    type ArrayCamera,
    type Camera,
    Color,
    type Mesh,
    type Object3D,
    type Scene,
    Vector2,
    type WebGLRenderer,
} from "three";
import { Backdrop } from "./backdrop.js";
import { type Budget, type Figures, noFigures } from "./budget.js";
import { contentsOf } from "./contents.js";
import { Fallback } from "./fallback.js";
import { type Frame, restoreScene, Sight, type Stage } from "./frame.js";
import type { Planner } from "./planner.js";
import { viewportOf } from "./render_pass.js";
import { type View, viewFor } from "./view.js";
import { Walls } from "./walls.js";

/** Textures, planners and walls are freed when this many renders of the scene have done without them. */
const rendersToKeep = 120;

/** The part of a call of `renderer.render` that shares one plan. */
interface Render {
    eyes: readonly [Camera, ...Camera[]];
    figures: Figures;
    /** Made when the first glass is met. */
    frame?: Frame;
}

/** The scenes that each mesh has been planned in. */
const scenesOf = new WeakMap<Object3D, Set<WeakRef<SceneGlass>>>();
const byScene = new WeakMap<Object3D, SceneGlass>();

/** The collector frees the rest of a scene that was dropped with no `dispose`, but not its WebAssembly memory. */
const dropped = /* @__PURE__ */ new FinalizationRegistry<{ planners: Planner[]; walls: Walls }>(
    ({ planners, walls }) => {
        for (const planner of planners) planner.release();
        walls.releaseBefore(Infinity);
    },
);

export class SceneGlass {
    /** Twice the library's passes and bounces, since the Reflector that this replaces leaves no mirror blank. */
    readonly budget: Budget = { maxPasses: 16, maxBounces: 4, maxPixels: 4096 * 4096, minScreenArea: 0 };
    walls: Object3D[] = [];
    readonly fallback = new Color(0x404040);
    lastFrame = noFigures();
    readonly fallbackMap = new Fallback(this.fallback);

    private readonly stage: Stage;
    private readonly views: View[] = [];
    private readonly planners: Planner[] = [];
    private readonly occluders = new Walls();
    private readonly reference = new WeakRef(this);
    /** Those of the last plan. When all have been disposed, so is the rest. */
    private meshes = new Set<Object3D>();
    private readonly renders = new WeakMap<Camera, Render>();
    private renderCount = 0;
    private hook: Scene["onBeforeRender"] | undefined;

    private constructor(scene: Scene) {
        this.stage = { scene, backdrop: new Backdrop(), sights: new Map() };
        dropped.register(this, { planners: this.planners, walls: this.occluders });
        this.isHooked();
    }

    static of(scene: Object3D): SceneGlass {
        const glass = byScene.get(scene) ?? new SceneGlass(scene as Scene);
        byScene.set(scene, glass);
        return glass;
    }

    static forget(mesh: Mesh): void {
        for (const reference of scenesOf.get(mesh) ?? []) {
            const glass = reference.deref();
            glass?.meshes.delete(mesh);
            if (glass?.meshes.size === 0) glass.release();
        }
        scenesOf.delete(mesh);
    }

    /** How `camera` sees the glass of `mesh`, which is about to be drawn. */
    sight(renderer: WebGLRenderer, camera: Camera, mesh: Mesh): Sight {
        if (!(renderer as { isWebGLRenderer?: boolean }).isWebGLRenderer) {
            throw new Error(
                "mirrorcam: only WebGLRenderer can draw this glass. For WebGPURenderer, use ReflectorNode.",
            );
        }
        const inPass = this.stage.sights.get(camera);
        if (inPass) return inPass;

        const render = (this.isHooked() && this.renders.get(camera)) || this.begin(camera);
        const { z: width, w: height } = viewportOf(renderer, camera);
        const size = new Vector2(width, height).round();
        // A hook may have hidden the mesh while other glass was planned, and transmission has a size of its own.
        if (!render.frame?.contents.surfaces.has(mesh) || !render.frame.size.equals(size)) {
            render.frame = this.plan(renderer, render, size, mesh);
        }
        this.lastFrame = render.figures;
        return new Sight(this.stage, render.frame, render.eyes.indexOf(camera), camera);
    }

    /** Whether the scene tells of each render. If it does not, because it is new or has a new hook, it will now. */
    private isHooked(): boolean {
        const { scene, sights } = this.stage;
        if (!scene.isScene) return false;
        const before = scene.onBeforeRender;
        if (before === this.hook) return true;
        const hook: Scene["onBeforeRender"] = (...given) => {
            const camera = given[2];
            if (hook === this.hook && !sights.has(camera)) this.begin(camera);
            before.apply(scene, given);
        };
        scene.onBeforeRender = this.hook = hook;
        return false;
    }

    private begin(camera: Camera): Render {
        restoreScene(this.stage);
        const figures = noFigures();
        // A pass for depth or normals draws no reflections, and so leaves the picture's figures.
        if (!this.stage.scene.overrideMaterial) this.lastFrame = figures;
        if (this.stage.sights.size === 0) this.releaseBefore(++this.renderCount - rendersToKeep);

        const [left, right, ...more] = (camera as Partial<ArrayCamera>).cameras ?? [];
        const isPair = left?.viewport?.z === right?.viewport?.z && left?.viewport?.w === right?.viewport?.w;
        if (left && right && isPair && more.length === 0) {
            const pair: Render = { eyes: [left, right], figures };
            this.renders.set(left, pair).set(right, pair);
        } else {
            for (const eye of [left, right, ...more]) if (eye) this.renders.set(eye, { eyes: [eye], figures });
        }
        const render: Render = { eyes: [camera], figures };
        this.renders.set(camera, render);
        return render;
    }

    private plan(renderer: WebGLRenderer, { eyes, figures }: Render, size: Vector2, mesh: Mesh): Frame {
        const contents = contentsOf(
            this.stage.scene,
            eyes,
            new Set(renderer.clippingPlanes.length ? [] : [this.walls].flat()),
            mesh,
        );
        this.meshes = new Set(contents.surfaces.keys());
        for (const each of this.meshes) scenesOf.set(each, (scenesOf.get(each) ?? new Set()).add(this.reference));

        const view = viewFor(this.views, renderer, eyes[0]);
        view.lastUse = this.renderCount;
        if (!this.planners.includes(view.planner)) this.planners.push(view.planner);
        const plan = view.planner.plan(
            {
                eyes,
                size,
                reversedDepth: renderer.state.buffers.depth.getReversed(),
                maxTextureSize: renderer.capabilities.maxTextureSize,
                surfaces: [...contents.surfaces.values()],
                occluders: this.occluders.occluders(contents.walls, this.renderCount),
                spheres: contents.spheres,
                budget: this.budget,
            },
            figures,
        );
        return { renderer, view, eyes, size, contents, plan, figures };
    }

    private releaseBefore(time: number): void {
        for (const view of this.views) view.releaseBefore(time);
        this.occluders.releaseBefore(time);
    }

    private release(): void {
        this.releaseBefore(Infinity);
        this.stage.backdrop.dispose();
        this.fallbackMap.dispose();
    }
}
