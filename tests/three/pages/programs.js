// The ways in which programs draw, each beside three.js's own Reflector.
import * as THREE from "three";
import { Line2 } from "three/addons/lines/Line2.js";
import { LineGeometry } from "three/addons/lines/LineGeometry.js";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { Reflector as Stock } from "three/addons/objects/Reflector.js";
import { EffectComposer } from "three/addons/postprocessing/EffectComposer.js";
import { OutputPass } from "three/addons/postprocessing/OutputPass.js";
import { RenderPass } from "three/addons/postprocessing/RenderPass.js";
import {
    box,
    check,
    checkAsStock,
    checkEqual,
    countRenders,
    draw,
    height,
    newCamera,
    pictureOf,
    width,
} from "./support.js";

function gradient(mapping = THREE.UVMapping) {
    const texels = new Uint8Array(4 * 32 * 32).map((_, i) => [8 * ((i >> 2) % 32), 8 * (i >> 7), 90, 255][i % 4]);
    const texture = new THREE.DataTexture(texels, 32, 32);
    Object.assign(texture, { mapping, magFilter: THREE.LinearFilter, minFilter: THREE.LinearFilter });
    texture.colorSpace = THREE.SRGBColorSpace;
    texture.needsUpdate = true;
    return texture;
}

/** Side by side, and with lenses that are not centred, as a headset's are. */
function eyes(count) {
    const array = new THREE.ArrayCamera(
        Array.from({ length: count }, (_, i) => {
            const eye = newCamera([1 + 0.2 * i, 1.6, 2]);
            const side = Math.floor(width / count);
            eye.setViewOffset(side + 20, height, 20 * (i % 2), 0, side, height);
            eye.viewport = new THREE.Vector4(i * side, 0, side, height);
            return eye;
        }),
    );
    return newCamera([1, 1.6, 2], undefined, Object.assign(array, { fov: 100 }));
}

const twice = ({ renderer, scene, camera }) => renderer.render(scene, camera);

export const tests = {
    "An orthographic camera": () =>
        checkAsStock((parts) => {
            parts.camera = newCamera([2, 2.5, 3], undefined, new THREE.OrthographicCamera(-2.5, 3.9, 2, -2, 0.1, 60));
        }),

    "A view offset": () => checkAsStock(({ camera }) => camera.setViewOffset(500, 320, 180, 60, 256, 160)),

    "A camera in a scaled rig": () =>
        checkAsStock(({ scene, camera }) => {
            const rig = new THREE.Group().add(camera);
            rig.scale.setScalar(0.8);
            scene.add(rig);
        }),

    "Two cameras in two viewports": () =>
        checkAsStock(({ renderer, scene, camera }) => {
            renderer.setScissorTest(true);
            for (const [each, rect] of [
                [camera, [0, 0, 150, 160]],
                [newCamera([-1, 2, 2]), [150, 40, 106, 90]],
                [camera, [150, 0, 64, 40]],
            ]) {
                renderer.setViewport(...rect);
                renderer.setScissor(...rect);
                renderer.render(scene, each);
            }
            return pictureOf(renderer);
        }),

    "A resize and a pixel ratio": () =>
        checkAsStock(
            (parts) => {
                twice(parts);
                parts.renderer.setPixelRatio(1.5);
                parts.renderer.setSize(222, 142, false);
            },
            { options: { textureWidth: 333, textureHeight: 213 } },
        ),

    "An antialiased canvas": () => checkAsStock(undefined, { rendering: { antialias: true } }),

    "Shadows, which are drawn once": () =>
        checkAsStock(({ renderer, scene, camera }) => {
            renderer.shadowMap.enabled = true;
            scene.traverse((object) =>
                Object.assign(object, { castShadow: !object.isAmbientLight, receiveShadow: true }),
            );
            let shadows = 0;
            scene.children[5].onBeforeShadow = () => ++shadows;
            renderer.render(scene, camera);
            checkEqual(shadows, 1, "The count of shadow passes");
        }),

    Fog: () =>
        checkAsStock(({ scene }) => {
            scene.fog = new THREE.Fog(0xffeecc, 2, 14);
        }),

    "A sky": () =>
        checkAsStock(({ scene }) => {
            scene.background = scene.environment = gradient(THREE.EquirectangularReflectionMapping);
        }),

    "A flat background, with a view offset": () =>
        checkAsStock(({ scene, camera }) => {
            scene.background = gradient();
            scene.backgroundIntensity = 0.8;
            camera.setViewOffset(330, 200, 60, 10, 256, 160);
        }),

    "A clear colour, with no automatic clear": () =>
        checkAsStock((parts) => {
            parts.scene.background = null;
            parts.renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
            parts.renderer.setClearColor(0x406080);
            parts.renderer.autoClear = false;
            parts.renderer.render(parts.scene, newCamera([-1, 1, 2]));
            parts.renderer.clear();
        }),

    "Tone mapping": () =>
        checkAsStock(({ renderer }) => {
            Object.assign(renderer, { toneMapping: THREE.ACESFilmicToneMapping, toneMappingExposure: 1.4 });
        }),

    "Tone mapping in the renderer's own output buffer": () =>
        checkAsStock(
            ({ renderer }) => {
                renderer.toneMapping = THREE.AgXToneMapping;
            },
            { rendering: { outputBufferType: THREE.HalfFloatType } },
        ),

    EffectComposer: () =>
        checkAsStock(({ renderer, scene, camera }) => {
            renderer.toneMapping = THREE.ReinhardToneMapping;
            const composer = new EffectComposer(renderer);
            composer.addPass(new RenderPass(scene, camera));
            composer.addPass(new OutputPass());
            composer.render();
            composer.render();
            return pictureOf(renderer);
        }),

    "A pass with an override material draws no reflections": () =>
        checkAsStock(({ Mirror, renderer, scene, camera }) => {
            const counter = countRenders(renderer);
            scene.overrideMaterial = new THREE.MeshNormalMaterial();
            renderer.render(scene, camera);
            scene.overrideMaterial = null;
            if (Mirror !== Stock) checkEqual(counter.renders, 1, "The count of renders");
        }),

    "Reversed depth gives the stock picture of ordinary depth, in the first frame and the second": async () => {
        const ours = { reversedDepthBuffer: true };
        const isReversed = ({ Mirror, renderer, mirror }) => {
            check(Mirror === Stock || renderer.state.buffers.depth.getReversed(), "Depth is not reversed");
            mirror.renderOrder = -1;
        };
        await checkAsStock(isReversed, { ours });
        await checkAsStock(twice, { ours });
    },

    "Logarithmic depth": () => checkAsStock(undefined, { rendering: { logarithmicDepthBuffer: true } }),

    "Clipping planes": () =>
        checkAsStock(({ renderer }) => {
            renderer.clippingPlanes = [new THREE.Plane(new THREE.Vector3(0, -1, 0), 2)];
        }),

    "Transmission, before the mirror and in it": () =>
        checkAsStock(({ scene }) => {
            const pane = box([1, 1.5, 0.05], [-0.2, 1, -0.4], 0x88ff88, THREE.MeshPhysicalMaterial);
            scene.add(pane);
            Object.assign(pane.material, { transmission: 1, roughness: 0, ior: 1 });
        }),

    "Sprites and wide lines keep their size": () =>
        checkAsStock(
            ({ scene }) => {
                const sprite = new THREE.Sprite(new THREE.SpriteMaterial({ color: 0xffff00 }));
                sprite.position.set(-0.5, 1, 0);
                const path = new LineGeometry().setPositions([-2, 0.5, 0, 1, 2.5, 0]);
                scene.add(sprite, new Line2(path, new LineMaterial({ color: 0, linewidth: 9 })));
            },
            { options: { textureWidth: width, textureHeight: height } },
        ),

    "Two eyes with transmission each keep their own picture, though the target is held": () =>
        checkAsStock((parts) => {
            const pane = box([1, 1.5, 0.05], [0.6, 1, -0.4], 0x88ff88, THREE.MeshPhysicalMaterial);
            Object.assign(pane.material, { transmission: 1, roughness: 0, ior: 1 });
            parts.scene.add(pane);
            parts.mirror.getRenderTarget();
            parts.camera = eyes(2);
            twice(parts);
        }),

    "An ArrayCamera of two eyes, or of three": async () => {
        for (const [count, frames] of [
            [2, 1],
            [2, 2],
            [3, 2],
        ]) {
            await checkAsStock((parts) => {
                parts.scene.background = gradient();
                parts.camera = eyes(count);
                if (frames > 1) twice(parts);
            });
        }
    },

    "A cube camera sees the stock picture of a plain camera": () =>
        checkAsStock(({ Mirror, renderer, scene, camera }) => {
            // The stock Reflector loses the cube's face.
            if (Mirror === Stock) return undefined;
            const target = new THREE.WebGLCubeRenderTarget(1024, { type: THREE.HalfFloatType });
            const cube = new THREE.CubeCamera(0.1, 60, target);
            cube.position.copy(camera.position);
            cube.update(renderer, scene);
            return draw(renderer, Object.assign(new THREE.Scene(), { background: target.texture }), camera);
        }),

    "The scene's own hook still runs, whenever it is set": () =>
        checkAsStock((parts) => {
            twice(parts);
            let calls = 0;
            parts.scene.onBeforeRender = () => ++calls;
            parts.renderer.render(parts.scene, newCamera([-1, 1, 2]));
            parts.camera.position.x -= 1;
            twice(parts);
            parts.camera.position.x += 1;
            checkEqual(calls, parts.mirror.material.visible ? 4 : 2, "The count of calls");
        }),

    "A stock Reflector beside ours shows it, and is shown in it": () =>
        checkAsStock(({ scene }) => {
            const floor = new Stock(new THREE.PlaneGeometry(9, 9), { textureWidth: width, textureHeight: height });
            scene.add(floor.translateY(0.05).rotateX(-Math.PI / 2));
        }),

    "A group is drawn with no scene": () =>
        checkAsStock((parts) => {
            parts.scene = new THREE.Group().add(...parts.scene.children);
            twice(parts);
            parts.camera.position.x -= 1;
        }),

    "A world ten kilometres from the origin": () =>
        checkAsStock(({ scene, camera }) => {
            scene.position.set(1e4, 0, -1e4);
            scene.add(camera);
        }),
};
