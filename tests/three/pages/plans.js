// Budgets, walls and figures.
import { mirrorsOf, Reflector } from "mirrorcam/three";
import * as THREE from "three";
import {
    blocks,
    box,
    check,
    checkEqual,
    checkSame,
    clear,
    countRenders,
    disposeRenderers,
    draw,
    height,
    newCamera,
    newRenderer,
    placeOnWall,
    roomOfMirrors,
    wallGeometry,
    width,
} from "./support.js";

/** How many passes the wall mirror gets, with `wall` between it and the eye. */
function passesBehind(wall, prepare = () => {}) {
    wall.position.set(0, 1.4, 0);
    const scene = new THREE.Scene().add(placeOnWall(new Reflector(wallGeometry())), wall);
    const [renderer, camera] = [newRenderer(), newCamera()];
    mirrorsOf(scene).walls = [wall];
    renderer.render(scene, camera);
    prepare(wall, renderer);
    renderer.render(scene, camera);
    disposeRenderers();
    return mirrorsOf(scene).lastFrame.passes;
}

const screenOf = (options) => new THREE.Mesh(new THREE.PlaneGeometry(6, 6), new THREE.MeshBasicMaterial(options));

export const tests = {
    "Twelve mirrors round a room take a render for each pass of the budget, and one more": () => {
        const { scene } = roomOfMirrors(12);
        const renderer = newRenderer();
        const counter = countRenders(renderer);
        const { budget } = mirrorsOf(scene);
        for (const maxPasses of [budget.maxPasses, 3, 32, 0]) {
            Object.assign(budget, { maxPasses, maxBounces: 6 });
            for (let turn = 0; turn < 3; ++turn) {
                counter.renders = 0;
                renderer.render(scene, newCamera([0, 2.4, 1], [5 * Math.sin(turn), 2, 5 * Math.cos(turn)]));
                const { passes, dropped } = mirrorsOf(scene).lastFrame;
                checkEqual(counter.renders, passes + 1, "The count of renders");
                check(passes <= maxPasses && passes >= Math.min(maxPasses, 3), `${passes} passes of ${maxPasses}`);
                check(maxPasses > 3 || dropped.overPasses > 0, "Nothing is counted as dropped");
            }
        }
    },

    "A pass covers its glass, with a texel for each pixel, and the figures follow each frame": () => {
        // From 2 m with a right angle of view, a metre is 40 of the 160 pixels. Textures come in steps of 64.
        const mirror = new Reflector(new THREE.PlaneGeometry(2, 1));
        const scene = new THREE.Scene().add(mirror);
        const camera = newCamera([0, 0, 2], [0, 0, 0], new THREE.PerspectiveCamera(90, width / height));
        const renderer = newRenderer();
        const figures = () => {
            renderer.render(scene, camera);
            const { passes, pixels, dropped } = mirrorsOf(scene).lastFrame;
            return [passes, pixels, dropped.tooSmall];
        };
        checkEqual(figures(), [1, 128 * 64, 0]);
        mirror.resolutionScale = 2;
        checkEqual(figures(), [1, 192 * 128, 0]);
        mirrorsOf(scene).budget.maxPixels = 64 * 64;
        checkEqual(figures(), [1, 64 * 64, 0]);
        mirrorsOf(scene).budget.minScreenArea = 2 * 80 * 40;
        checkEqual(figures(), [0, 0, 1]);
        camera.lookAt(0, 0, 9);
        checkEqual(figures(), [0, 0, 0]);
    },

    "A mirror that fills the screen has just the screen's pixels": () => {
        const scene = new THREE.Scene().add(new Reflector(wallGeometry()));
        newRenderer().render(scene, newCamera([0, 0, 1], [0, 0, 0]));
        checkEqual(mirrorsOf(scene).lastFrame.pixels, width * height, "The count of pixels");
    },

    "A coarse reflection has no dark rim": () => {
        const scene = Object.assign(new THREE.Scene(), { background: new THREE.Color(0xffffff) });
        const mirror = Object.assign(new Reflector(wallGeometry(), { color: clear }), { resolutionScale: 0.2 });
        const { data } = draw(
            newRenderer({ antialias: true }),
            scene.add(mirror),
            newCamera([0.3, 0.2, 4], [0.3, 0.2, 0]),
        );
        checkEqual(
            [Math.min(...new Set(data)), mirrorsOf(scene).lastFrame.passes],
            [255, 1],
            "The darkest level, and passes",
        );
    },

    "Tiles in one plane share a pass, and give the picture of one mirror": () => {
        const tiles = [-1, 0, 1].map((x) => placeOnWall(new Reflector(new THREE.PlaneGeometry(1, 2.2))).translateX(x));
        const scene = blocks().add(...tiles);
        const whole = blocks().add(placeOnWall(new Reflector(wallGeometry())));
        checkSame(draw(newRenderer(), whole, newCamera()), draw(newRenderer(), scene, newCamera()));
        checkEqual(mirrorsOf(scene).lastFrame.passes, 1, "The count of passes");
    },

    "A viewport that ends on half a pixel stays as it is": () => {
        const renderer = newRenderer();
        renderer.setPixelRatio(1.5);
        renderer.setSize(221, 141, false);
        const before = renderer.getCurrentViewport(new THREE.Vector4());
        renderer.render(blocks().add(placeOnWall(new Reflector(wallGeometry()))), newCamera());
        checkEqual(renderer.getCurrentViewport(new THREE.Vector4()), before, "The viewport");
    },

    "The one frame that is drawn after a change is what a new program would draw": () => {
        const pictures = [true, false].map((hasPast) => {
            const { scene, mirrors } = roomOfMirrors(12);
            const [renderer, camera] = [newRenderer(), newCamera([0, 2.4, 3], [0, 2, -5])];
            mirrorsOf(scene).budget.maxPasses = 1;
            if (hasPast) renderer.render(scene, camera);
            mirrors[7].priority = 100;
            return draw(renderer, scene, camera);
        });
        checkSame(...pictures);
    },

    "Two eyes over budget keep the same mirror": () => {
        // Each eye sees more of the mirror on its own side.
        const mirrors = [-1, 1].map((side) =>
            new Reflector(new THREE.PlaneGeometry(0.5, 0.5)).translateX(0.3 * side).rotateY(-0.3 * side),
        );
        const eyes = [0, 1].map((i) => {
            const eye = newCamera([0.4 * i - 0.2, 0, 1], [0.4 * i - 0.2, 0, 0]);
            return Object.assign(eye, { viewport: new THREE.Vector4(128 * i, 0, 128, height) });
        });
        const scene = new THREE.Scene().add(...mirrors);
        mirrorsOf(scene).budget.maxPasses = 1;
        const drawn = new Set();
        for (const mirror of mirrors) {
            mirror.onAfterRender = (_renderer, _scene, eye) => {
                if (eye.viewport && mirror.material.uniforms.tDiffuse.value.isRenderTargetTexture) drawn.add(mirror);
            };
        }
        newRenderer().render(scene, newCamera([0, 0, 1], [0, 0, 0], new THREE.ArrayCamera(eyes)));
        checkEqual([drawn.size, mirrorsOf(scene).lastFrame.passes], [1, 2], "Mirrors and passes");
    },

    "An opaque wall spares a mirror its pass, from the side that is drawn": () => {
        checkEqual(passesBehind(screenOf()), 0);
        checkEqual(passesBehind(screenOf().rotateY(Math.PI)), 1);
        checkEqual(passesBehind(screenOf({ side: THREE.BackSide }).rotateY(Math.PI)), 0);
        checkEqual(passesBehind(screenOf({ side: THREE.BackSide })), 1);
        checkEqual(passesBehind(screenOf({ side: THREE.DoubleSide }).rotateY(Math.PI)), 0);
        checkEqual(
            passesBehind(screenOf(), (wall) => wall.scale.set(-1, 1, 1)),
            0,
        );
        const halves = new THREE.InstancedMesh(new THREE.PlaneGeometry(3, 6), new THREE.MeshBasicMaterial(), 2);
        for (const i of [0, 1]) halves.setMatrixAt(i, new THREE.Matrix4().makeTranslation(3 * i - 1.5, 0, 0));
        checkEqual(passesBehind(halves), 0);
    },

    "A wall that may be seen through, or has changed, hides nothing": () => {
        const changes = [
            (wall) => Object.assign(wall.material, { transparent: true }),
            (wall) => Object.assign(wall.material, { alphaTest: 0.5 }),
            (wall) => Object.assign(wall.material, { wireframe: true }),
            (wall) => Object.assign(wall, { visible: false }),
            (wall) => wall.layers.set(2),
            (wall) => wall.removeFromParent(),
            (wall) => wall.translateX(9),
            (wall) => wall.geometry.translate(9, 0, 0),
            (wall) => wall.geometry.setDrawRange(0, 3),
            (_, renderer) => renderer.clippingPlanes.push(new THREE.Plane(new THREE.Vector3(0, 0, -1), -1)),
        ];
        for (const change of changes) checkEqual(passesBehind(screenOf(), change), 1, String(change));
    },

    "An object behind a wall is not drawn in the reflection, and its child in sight is": () => {
        const [wall, hidden, child] = [
            box([9, 9, 0.2], [0, 0, 4], 0),
            box([1, 1, 1], [0, 0, 6], 0),
            box([1, 1, 1], [1, 0, -5], 0),
        ];
        const scene = new THREE.Scene().add(new Reflector(wallGeometry()), wall, hidden.add(child));
        const [renderer, camera] = [newRenderer(), newCamera([0, 0, 3], [0, 0, 0])];
        const reflected = () => {
            const seen = new Set();
            for (const each of [hidden, child]) each.onBeforeRender = (_r, _s, by) => by !== camera && seen.add(each);
            renderer.render(scene, camera);
            return [seen.has(hidden), seen.has(child), hidden.layers.mask];
        };
        checkEqual(reflected(), [true, true, 1]);
        mirrorsOf(scene).walls = [wall];
        checkEqual(reflected(), [false, true, 1]);
    },

    "Bad input is named in the figures, and the rest of the frame is drawn": () => {
        const spoilers = [
            [({ budget }) => Object.assign(budget, { maxPasses: -1 }), /budget/, 0],
            [({ budget }) => Object.assign(budget, { maxPasses: Infinity, maxPixels: Infinity }), /^$/, 2],
            [(_, other) => other.scale.set(1, 0, 1), /./, 1],
            [(_, other) => Object.assign(other, { resolutionScale: Number.NaN }), /^Mesh \d+: .*resolutionScale/, 1],
            [(_, other) => Object.assign(other, { geometry: new THREE.BufferGeometry() }), /^$/, 1],
            [(_, _other, camera) => Object.assign(camera.projectionMatrix.elements, { 10: Number.NaN }), /camera/i, 0],
        ];
        const renderer = newRenderer();
        for (const [spoil, problem, passes] of spoilers) {
            const [mirror, other] = [0, -3].map((x) =>
                placeOnWall(new Reflector(wallGeometry()))
                    .translateX(x)
                    .translateZ(x / 9),
            );
            const [scene, camera] = [blocks().add(mirror, other), newCamera()];
            spoil(mirrorsOf(scene), other, camera);
            renderer.render(scene, camera);
            const { lastFrame } = mirrorsOf(scene);
            check(problem.test(lastFrame.problem ?? ""), `${spoil} gives ${lastFrame.problem}`);
            checkEqual(lastFrame.passes, passes, String(spoil));
        }
    },
};
