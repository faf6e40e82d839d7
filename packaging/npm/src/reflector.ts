import {
    type BufferGeometry,
    type Camera,
    Color,
    type ColorRepresentation,
    type IUniform,
    Mesh,
    ShaderMaterial,
    type WebGLRenderTarget,
} from "three";
import { Reflection } from "./reflection.js";
import { fragmentShader, vertexShader } from "./reflector_shader.js";
import { SceneGlass } from "./scene_glass.js";
import { materialsOf } from "./triangles.js";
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

    /** It holds the reflection that is seen directly, at a size and a crop that the plan chooses. */
    getRenderTarget: () => WebGLRenderTarget;
    /** From now on, the reflection that `camera` sees directly is drawn by this camera, with its `layers`. */
    getReflectionCamera: (camera: Camera) => Camera;
    /** Frees its material and its target and, with a scene's last glass, all that the scene's glass shared. */
    override dispose: () => void;

    constructor(geometry: BufferGeometry, options: ReflectorOptions = {}) {
        const shader = (options.shader as Shader | undefined) || Reflector.ReflectorShader;
        const { name = "unspecified", uniforms, vertexShader, fragmentShader } = shader;
        // The clone has uniforms of its own.
        const material = new ShaderMaterial({ name, uniforms, vertexShader, fragmentShader }).clone();
        super(geometry, material);
        material.uniforms.color = { value: new Color(options.color ?? 0x7f7f7f) };
        const target = newTarget(options.multisample ?? 4, options.textureWidth || 512, options.textureHeight || 512);

        // The rest is kept off the mesh, where a subclass's names could meet it.
        const reflection = new Reflection(this, material, target);
        this.onBeforeRender = reflection.hook;
        this.getRenderTarget = () => reflection.holdTarget();
        this.getReflectionCamera = (camera) => reflection.holdCamera(camera);
        this.dispose = () => {
            Mesh.prototype.dispose.call(this);
            for (const each of [target, material, ...materialsOf(this)]) each.dispose();
            SceneGlass.forget(this);
        };
    }
}
