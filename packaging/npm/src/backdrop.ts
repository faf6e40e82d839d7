// three.js stretches a flat background over the viewport, which for a cropped pass is too small. A quad stands in.
import {
    type Camera,
    DoubleSide,
    Matrix4,
    Mesh,
    MeshBasicMaterial,
    PlaneGeometry,
    type Scene,
    type Texture,
    UVMapping,
} from "three";

/**
 * From the main camera's NDC to a pass's. `handedness` is -1 after an odd number of mirrors, where the screen's
 * offset turns round, or 0 after convex glass, whose pass is no part of any screen.
 */
export function screenInPass(main: Camera, pass: Camera, handedness: number): Matrix4 {
    if (handedness === 0) return new Matrix4();
    const alongAxis = (axis: number, sign: number): [scale: number, shift: number] => {
        const scaleOf = ({ elements }: Matrix4): number => elements[5 * axis] ?? 1;
        const shiftOf = ({ elements }: Matrix4): number => (elements[12 + axis] ?? 0) - (elements[8 + axis] ?? 0);
        const scale = scaleOf(pass.projectionMatrix) / scaleOf(main.projectionMatrix);
        return [scale, shiftOf(pass.projectionMatrix) - scale * sign * shiftOf(main.projectionMatrix)];
    };
    const [width, x] = alongAxis(0, handedness);
    const [height, y] = alongAxis(1, 1);
    return new Matrix4().makeScale(width, height, 1).setPosition(x, y, 0);
}

export class Backdrop {
    private readonly placings = new WeakMap<Camera, Matrix4>();
    private readonly quad = new Mesh(
        new PlaneGeometry(2, 2),
        new MeshBasicMaterial({ depthTest: false, depthWrite: false, fog: false, side: DoubleSide }),
    );

    constructor() {
        const { quad } = this;
        quad.frustumCulled = false;
        quad.renderOrder = -Number.MAX_VALUE;
        quad.layers.enableAll();
        quad.onBeforeRender = (_renderer, _scene, camera) => {
            quad.matrixWorld.copy(this.placings.get(camera) ?? quad.matrix);
        };
        quad.material.onBeforeCompile = (shader) => {
            shader.vertexShader = shader.vertexShader.replace(
                "#include <clipping_planes_vertex>",
                "$&\ngl_Position = modelMatrix * vec4(position.xy, 0.5, 1.0);",
            );
            shader.fragmentShader = shader.fragmentShader.replace("#include <clipping_planes_fragment>", "");
        };
    }

    /** Puts the quad in place of the scene's background, if that is flat, and gives the way back. */
    standIn(scene: Scene, camera: Camera, placing: Matrix4): () => void {
        const { quad } = this;
        const background = scene.background as Texture | null;
        if (background?.mapping !== UVMapping) return () => {};
        if (quad.material.map !== background) quad.material.needsUpdate = true;
        quad.material.map = background;
        quad.material.color.setScalar(scene.backgroundIntensity);
        this.placings.set(camera, placing);
        scene.background = null;
        scene.children.push(quad);
        return () => {
            scene.children.splice(scene.children.lastIndexOf(quad), 1);
            scene.background ??= background;
        };
    }

    dispose(): void {
        this.quad.geometry.dispose();
        this.quad.material.dispose();
    }
}
