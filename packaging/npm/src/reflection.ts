// How a Reflector draws. Programs reach into the stock one in many ways, and each decides what the plan may save.
import {
    type Camera,
    FrontSide,
    Material,
    Matrix4,
    type Mesh,
    type Scene,
    type ShaderMaterial,
    type Texture,
    type WebGLRenderer,
    type WebGLRenderTarget,
} from "three";
import { boundingPanes, type Pane } from "./panes.js";
import { fragmentShader, vertexShader } from "./reflector_shader.js";
import { SceneGlass } from "./scene_glass.js";
import { Hold, type Surface, surfaces } from "./surface.js";
import type { AnyMaterial } from "./three_types.js";
import { materialsOf, revisionOf } from "./triangles.js";

/** Sends every point to the middle of a texture. */
const toMiddle = /* @__PURE__ */ new Matrix4(0, 0, 0, 0.5, 0, 0, 0, 0.5, 0, 0, 0, 0.5, 0, 0, 0, 1);

/** A `tDiffuse` that holds any other texture was set by the program, and is left alone. */
const ourTextures = new WeakSet<Texture>();

/** The target passes to another camera when its own has missed this many plans. */
const plansToWait = 12;

function isPlain(material: AnyMaterial): boolean {
    return (
        material.vertexShader === vertexShader &&
        material.fragmentShader === fragmentShader &&
        material.onBeforeCompile === Material.prototype.onBeforeCompile
    );
}

export class Reflection {
    private readonly textureMatrix = new Matrix4();
    private readonly cameras = new WeakMap<Camera, Camera>();
    private texture: Texture;
    private isTargetHeld = false;
    /** The target serves one camera, since two of different sizes would remake it in every frame. */
    private viewer = { id: -1, missed: plansToWait };
    private outline: { revision: string; panes: Pane[] } | undefined;

    constructor(
        private readonly mesh: Mesh & { resolutionScale: number; priority: number; forceUpdate: boolean },
        private readonly material: ShaderMaterial,
        private readonly target: WebGLRenderTarget,
    ) {
        this.texture = target.texture;
        ourTextures.add(target.texture);
        material.uniforms.tDiffuse = { value: target.texture };
        material.uniforms.textureMatrix = { value: this.textureMatrix };
        surfaces.set(mesh, (eyes) => this.surface(eyes));
    }

    readonly hook: Mesh["onBeforeRender"] = (renderer, scene, camera, _geometry, drawnWith) => {
        if (!drawnWith || drawnWith !== scene.overrideMaterial) this.reflect(renderer, scene, camera);
    };

    holdTarget(): WebGLRenderTarget {
        this.isTargetHeld = true;
        return this.target;
    }

    holdCamera(camera: Camera): Camera {
        const held = this.cameras.get(camera) ?? new (camera.constructor as new () => Camera)().copy(camera, false);
        this.cameras.set(camera, held);
        return held;
    }

    private panes(): Pane[] {
        const { geometry } = this.mesh;
        const revision = revisionOf(geometry);
        if (this.outline?.revision !== revision) {
            // The id stays, so that a geometry that changes in every frame keeps its history.
            const id = this.outline?.panes[0]?.id;
            this.outline = { revision, panes: boundingPanes(geometry).map((pane) => ({ ...pane, id: id ?? pane.id })) };
        }
        return this.outline.panes;
    }

    private isViewer({ id }: Camera): boolean {
        if (id === this.viewer.id || ++this.viewer.missed > plansToWait) this.viewer = { id, missed: 0 };
        return id === this.viewer.id;
    }

    private surface(eyes: readonly [Camera, ...Camera[]]): Surface {
        const { mesh } = this;
        const materials = materialsOf(mesh);
        const isHooked = mesh.onBeforeRender !== this.hook;
        const spansScreen = !materials.every(isPlain);
        const hasCameras = eyes.some((eye) => this.cameras.has(eye));
        // A material with no `tDiffuse` has kept the target's texture, and a hook that holds the target may filter it.
        const needsTarget = materials.some(({ uniforms }) => !uniforms?.tDiffuse) || (isHooked && this.isTargetHeld);
        const isHeld = isHooked || this.isTargetHeld || hasCameras;
        const hold = needsTarget ? Hold.everyBounce : isHeld ? Hold.direct : Hold.none;
        return {
            mesh,
            panes: this.panes(),
            twoSided: materials.some(({ side }) => side !== FrontSide),
            resolutionScale: mesh.resolutionScale,
            priority: mesh.priority,
            samples: this.target.samples,
            spansScreen,
            drawsAll: isHooked || spansScreen,
            hidesChildren: true,
            hold,
            cameras: hasCameras ? eyes.map((eye) => this.holdCamera(eye)) : undefined,
            target: hold || this.isViewer(eyes[0]) ? this.target : undefined,
        };
    }

    private reflect(renderer: WebGLRenderer, scene: Scene, camera: Camera): void {
        const { mesh } = this;
        const glass = SceneGlass.of(scene);
        const sight = glass.sight(renderer, camera, mesh);
        const picture = sight.picture(mesh, this.outline?.panes[0]);
        if (sight.bit && picture?.texture !== this.target.texture) {
            // Between frames, a program finds the uniforms of the reflection that is seen directly.
            const before = [this.texture, this.textureMatrix.clone()] as const;
            sight.afterwards.push(() => this.show(...before));
        }
        if (picture?.texture) this.show(picture.texture, picture.textureMatrix.clone().multiply(mesh.matrixWorld));
        else this.show(glass.fallbackMap.texture(), toMiddle);
        mesh.forceUpdate = false;
    }

    /** A clone shares its source's material, and a program may have put in another with the same uniforms. */
    private show(texture: Texture, matrix: Matrix4): void {
        this.texture = texture;
        this.textureMatrix.copy(matrix);
        ourTextures.add(texture);
        for (const material of [this.material, ...materialsOf(this.mesh)] as AnyMaterial[]) {
            const { tDiffuse, textureMatrix } = material.uniforms ?? {};
            if (tDiffuse && (!tDiffuse.value || ourTextures.has(tDiffuse.value))) tDiffuse.value = texture;
            if (textureMatrix) textureMatrix.value = this.textureMatrix;
            material.uniformsNeedUpdate = true;
        }
    }
}
