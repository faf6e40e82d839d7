// One scene render, in the middle of another.
import {
    type Camera,
    type PerspectiveCamera,
    type Scene,
    Vector4,
    type WebGLRenderer,
    type WebGLRenderTarget,
} from "three";
import type { PassView } from "./plan.js";

/** Sets the members of an object, and gives the way back. */
export function override<Target extends object>(target: Target, values: Partial<Target>): () => void {
    const before = Object.fromEntries(Object.keys(values).map((key) => [key, target[key as keyof Target]]));
    Object.assign(target, values);
    return () => Object.assign(target, before);
}

/** In the pixels of the current target. An ArrayCamera's eye has its own. */
export function viewportOf(renderer: WebGLRenderer, camera: Camera): Vector4 {
    return camera.viewport?.clone() ?? renderer.getCurrentViewport(new Vector4());
}

export function poseCamera(camera: Camera, view: PassView, source: Camera, reversedDepth: boolean): void {
    // The pose is set in every form, since a stock Reflector in the pass clones the camera and moves the clone.
    camera.matrix.copy(view.world).decompose(camera.position, camera.quaternion, camera.scale);
    camera.matrixWorld.copy(view.world);
    camera.matrixWorldInverse.copy(view.world).invert();
    camera.projectionMatrix.copy(view.projection);
    camera.projectionMatrixInverse.copy(view.projection).invert();
    // Logarithmic depth and LOD read these. Unless a camera is marked as reversed, three.js rebuilds its projection.
    const { near, far, zoom } = source as PerspectiveCamera;
    Object.assign(camera, { near, far, zoom });
    Object.defineProperty(camera, "reversedDepth", { value: reversedDepth, configurable: true });
}

export function fitTarget(target: WebGLRenderTarget, view: PassView, drawsAll: boolean): void {
    target.setSize(view.size.x, view.size.y);
    target.resolveDepthBuffer = target.depthTexture !== null;
    target.viewport.copy(view.viewport);
    // A texel more on each side, since the Reflector's shader does not clamp its bilinear samples.
    const { x, y, z: width, w: height } = view.scissor;
    target.scissor.set(x - 1, y - 1, width + 2, height + 2);
    // Mipmaps gather from outside the scissor, so all of their texture is drawn.
    target.scissorTest = !drawsAll && !target.texture.generateMipmaps;
}

/** Leaves the renderer as it was, drawing for `source`. */
export function renderPass(
    renderer: WebGLRenderer,
    scene: Scene,
    source: Camera,
    camera: Camera,
    target: WebGLRenderTarget,
    updatesMatrices: boolean,
): void {
    const outer = [renderer.getRenderTarget(), renderer.getActiveCubeFace(), renderer.getActiveMipmapLevel()] as const;
    const outerViewport = viewportOf(renderer, source);
    const canvasViewport = renderer.getViewport(new Vector4());
    const restores = [
        override(renderer, { autoClear: true, autoClearColor: true, autoClearDepth: true }),
        override(renderer.xr, { enabled: false }),
        override(renderer.info, { autoReset: false }),
        // The shadow maps and the matrices are this frame's already.
        override(renderer.shadowMap, { autoUpdate: false }),
        override(scene, { matrixWorldAutoUpdate: updatesMatrices && scene.matrixWorldAutoUpdate }),
    ];
    try {
        // Wide lines take their size on the screen from the canvas's viewport.
        renderer.setViewport(target.viewport.clone().divideScalar(renderer.getPixelRatio()));
        renderer.setRenderTarget(target);
        renderer.render(scene, camera);
    } finally {
        for (const restore of restores) restore();
        renderer.setViewport(canvasViewport);
        // A target brings its own viewport, which an eye or a call of setViewport may since have replaced.
        const restoreViewport = override(outer[0] ?? {}, { viewport: outerViewport });
        renderer.setRenderTarget(...outer);
        restoreViewport();
        // Up to r187, setViewport rounds a fraction of a pixel, and setRenderTarget drops it.
        if (!outer[0] && !viewportOf(renderer, source).equals(outerViewport)) renderer.setViewport(canvasViewport);
        renderer.state.viewport(outerViewport);
    }
}
