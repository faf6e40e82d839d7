import {
    type BufferGeometry,
    type Camera,
    Color,
    type ColorRepresentation,
    FrontSide,
    type IUniform,
    Material,
    Matrix4,
    Mesh,
    type Scene,
    ShaderMaterial,
    type Texture,
    type WebGLRenderer,
    type WebGLRenderTarget,
} from "three";
import { boundingPanes, type Pane } from "./panes.js";
import { fragmentShader, vertexShader } from "./reflector_shader.js";
import { SceneGlass } from "./scene_glass.js";
import { type Surface, surfaces } from "./surface.js";
import type { AnyMaterial } from "./three_types.js";
import { materialsOf, revisionOf } from "./triangles.js";
import { newTarget } from "./view.js";

interface Shader {
    name?: string;
    uniforms: Record<string, IUniform>;
    vertexShader: string;
    fragmentShader: string;
}

export interface ReflectorOptions {
    color?: ColorRepresentation | undefined;
    /** Ignored: a reflection has a texel for each pixel. */
    textureWidth?: number | undefined;
    /** Ignored, as `textureWidth` is. */
    textureHeight?: number | undefined;
    /** Ignored: a reflection ends exactly at its glass. */
    clipBias?: number | undefined;
    /** In the form of `Reflector.ReflectorShader`. */
    shader?: object | undefined;
    multisample?: number | undefined;
}

/** Sends every point to the middle of a texture. */
const toMiddle = /* @__PURE__ */ new Matrix4(0, 0, 0, 0.5, 0, 0, 0, 0.5, 0, 0, 0, 0.5, 0, 0, 0, 1);

/** A flat mirror in its local XY plane, facing +Z. It stands in for the Reflector of three.js's addons. */
export class Reflector extends Mesh {
    static ReflectorShader: Shader = {
        name: "ReflectorShader",
        uniforms: { color: { value: null }, tDiffuse: { value: null }, textureMatrix: { value: null } },
        vertexShader,
        fragmentShader,
    };

    readonly isReflector: boolean = true;
    override readonly type: string = "Reflector";
    /** Has no effect: glass that can be seen is drawn in every frame. */
    forceUpdate = false;
    /** Texels for each pixel of the screen, along an axis: up to 4. */
    resolutionScale = 1;
    /** Multiplies its area on the screen, when the budget must choose. */
    priority = 1;

    private readonly own: ShaderMaterial;
    private readonly textureMatrix = new Matrix4();
    private readonly target: WebGLRenderTarget;
    private isTargetHeld = false;
    private readonly cameras = new WeakMap<Camera, Camera>();
    private outline: { revision: string; panes: Pane[] } | undefined;

    constructor(geometry: BufferGeometry, options: ReflectorOptions = {}) {
        const shader = (options.shader as Shader | undefined) || Reflector.ReflectorShader;
        const { name = "unspecified", uniforms, vertexShader, fragmentShader } = shader;
        // The clone has uniforms of its own.
        const material = new ShaderMaterial({ name, uniforms, vertexShader, fragmentShader }).clone();
        super(geometry, material);
        this.own = material;
        this.target = newTarget(options.multisample ?? 4, options.textureWidth || 512, options.textureHeight || 512);
        material.uniforms.color = { value: new Color(options.color ?? 0x7f7f7f) };
        material.uniforms.tDiffuse = { value: this.target.texture };
        material.uniforms.textureMatrix = { value: this.textureMatrix };

        const hook: Mesh["onBeforeRender"] = (renderer, scene, camera, _geometry, drawnWith) => {
            if (!drawnWith || drawnWith !== scene.overrideMaterial) this.reflect(renderer, scene, camera);
        };
        this.onBeforeRender = hook;
        surfaces.set(this, (eyes) => this.surface(eyes, this.onBeforeRender !== hook));
    }

    /** From now on, the reflection that is seen directly is drawn into this target, at a size that the plan chooses. */
    getRenderTarget(): WebGLRenderTarget {
        this.isTargetHeld = true;
        return this.target;
    }

    /** From now on, the reflection that `camera` sees directly is drawn by this camera, with its `layers`. */
    getReflectionCamera(camera: Camera): Camera {
        const held =
            this.cameras.get(camera) ?? (new (camera.constructor as new () => Camera)().copy(camera, false) as Camera);
        this.cameras.set(camera, held);
        return held;
    }

    /** Frees its material and its target and, with a scene's last glass, all that the scene's glass shared. */
    override dispose(): void {
        super.dispose?.();
        this.target.dispose();
        for (const material of [this.own, ...materialsOf(this)]) material.dispose();
        SceneGlass.forget(this);
    }

    private panes(): Pane[] {
        const revision = revisionOf(this.geometry);
        if (this.outline?.revision !== revision) {
            // The id stays, so that a geometry that changes in every frame keeps its history.
            const id = this.outline?.panes[0]?.id;
            const panes = boundingPanes(this.geometry).map((pane) => ({ ...pane, id: id ?? pane.id }));
            this.outline = { revision, panes };
        }
        return this.outline.panes;
    }

    private surface(eyes: readonly Camera[], isHooked: boolean): Surface {
        const materials = materialsOf(this);
        const isPlain = (material: AnyMaterial): boolean =>
            material.vertexShader === vertexShader &&
            material.fragmentShader === fragmentShader &&
            material.onBeforeCompile === Material.prototype.onBeforeCompile;
        const hasCameras = eyes.some((eye) => this.cameras.has(eye));
        return {
            mesh: this,
            panes: this.panes(),
            twoSided: materials.some(({ side }) => side !== FrontSide),
            resolutionScale: this.resolutionScale,
            priority: this.priority,
            samples: this.target.samples,
            spansScreen: !materials.every(isPlain),
            isHooked,
            hidesChildren: true,
            cameras: hasCameras ? eyes.map((eye) => this.getReflectionCamera(eye)) : undefined,
            // A hook may skip frames, so its picture must outlast them.
            target: this.isTargetHeld || isHooked ? this.target : undefined,
        };
    }

    private reflect(renderer: WebGLRenderer, scene: Scene, camera: Camera): void {
        const glass = SceneGlass.of(scene);
        const sight = glass.sight(renderer, camera, this);
        const picture = sight.picture(this, this.outline?.panes[0]);
        if (sight.bit) {
            // Between frames, a program finds the uniforms of the reflection that is seen directly.
            const before = [this.own.uniforms.tDiffuse?.value, this.textureMatrix.clone()] as const;
            sight.afterwards.push(() => this.show(...before));
        }
        if (picture?.texture) this.show(picture.texture, picture.textureMatrix.clone().multiply(this.matrixWorld));
        else this.show(glass.fallbackMap.texture(), toMiddle);
        this.forceUpdate = false;
    }

    /** A clone shares its source's material, and a program may have put in another with the same uniforms. */
    private show(texture: Texture, textureMatrix: Matrix4): void {
        this.textureMatrix.copy(textureMatrix);
        for (const material of [this.own, ...materialsOf(this)]) {
            const { tDiffuse, textureMatrix } = material.uniforms ?? {};
            if (!tDiffuse || !textureMatrix) continue;
            tDiffuse.value = texture;
            textureMatrix.value = this.textureMatrix;
            material.uniformsNeedUpdate = true;
        }
    }
}
