// Whole frames with the stock Reflector and with ours, by turns.
import { Reflector } from "mirrorcam/three";
import * as THREE from "three";
import { Reflector as Stock } from "three/addons/objects/Reflector.js";
import { geometriesOf, placed } from "./scenes.js";
import {
    blocks,
    countRenders,
    disposeRenderers,
    newCamera,
    newRenderer,
    placeOnWall,
    roomOfMirrors,
    wallGeometry,
} from "./support.js";

const screen = { textureWidth: 1280, textureHeight: 720 };

function gallery(given, Mirror) {
    const geometries = geometriesOf(given);
    const scene = new THREE.Scene().add(new THREE.HemisphereLight(), new THREE.DirectionalLight());
    const materials = new Map();
    for (const { mesh, world, color } of given.objects) {
        const key = color.join();
        if (!materials.has(key))
            materials.set(key, new THREE.MeshStandardMaterial({ color: new THREE.Color(...color) }));
        scene.add(placed(new THREE.Mesh(geometries[mesh], materials.get(key)), world));
    }
    return scene.add(
        ...given.mirrors.map(({ surface }) => placed(new Mirror(geometries[surface.mesh], screen), surface.world)),
    );
}

function compare(name, frames, sceneOf, camera) {
    // Both sides share a renderer, since two contexts can differ by a quarter at the same work.
    const renderer = newRenderer();
    const gl = renderer.getContext();
    const counter = countRenders(renderer);
    renderer.setSize(screen.textureWidth, screen.textureHeight, false);
    renderer.info.autoReset = false;
    const sides = [Stock, Reflector].map((Mirror) => ({ scene: sceneOf(Mirror), times: [] }));
    camera.aspect = screen.textureWidth / screen.textureHeight;
    camera.updateProjectionMatrix();
    // The first frame compiles the shaders.
    for (let frame = 0; frame <= frames; ++frame) {
        for (const side of sides) {
            renderer.info.reset();
            counter.renders = 0;
            const start = performance.now();
            renderer.render(side.scene, camera);
            gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
            if (frame > 0) side.times.push(performance.now() - start);
            Object.assign(side, { renders: counter.renders, calls: renderer.info.render.calls });
        }
    }
    disposeRenderers();
    const figuresOf = ({ renders, calls, times }) => ({ renders, calls, ms: times.sort((a, b) => a - b)[frames >> 1] });
    return [name, ...sides.map(figuresOf)];
}

export function measure(text) {
    const given = JSON.parse(text);
    const one = (Mirror, options) => blocks().add(placeOnWall(new Mirror(wallGeometry(), options)));
    return [
        compare("One wall mirror", 31, (Mirror) => one(Mirror, screen), newCamera()),
        compare(
            "The same, filling the screen",
            31,
            (Mirror) => one(Mirror, screen),
            newCamera([0, 1.4, -1], [0, 1.4, -2]),
        ),
        compare("One wall mirror, stock at its 512 × 512", 31, one, newCamera()),
        compare("The gallery", 3, (Mirror) => gallery(given, Mirror), newCamera(given.eye, given.target)),
        compare(
            "Six round a room, stock at its 512 × 512",
            3,
            (Mirror) => roomOfMirrors(6, Mirror).scene,
            newCamera([0, 1.6, 2], [0, 1.4, -5]),
        ),
    ];
}
