// Draws each surface as the number that the ray tracer gives it.
import { Glass, mirrorsOf, Reflector } from "mirrorcam/three";
import * as THREE from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { geometriesOf, placed } from "./scenes.js";
import { clear, draw, newRenderer } from "./support.js";

const colorOf = (number) => new THREE.Color(...[0, 8, 16].map((shift) => ((number >> shift) & 255) / 255));

function glassOf(geometry, world, radius) {
    return new Glass(placed(new THREE.Mesh(geometry), world), { radius, multisample: 0 });
}

const makers = {
    reflector: (mirrors, geometries) =>
        mirrors.map(({ surface, twoSided }) => {
            const mirror = new Reflector(geometries[surface.mesh], { color: clear, multisample: 0 });
            if (twoSided) mirror.material.side = THREE.DoubleSide;
            return placed(mirror, surface.world);
        }),

    glass: (mirrors, geometries) =>
        mirrors.map(({ surface, exit, radius }) => {
            const glass = glassOf(geometries[surface.mesh], surface.world, radius);
            if (exit) glass.exit = glassOf(geometries[surface.mesh], exit);
            return glass.mesh;
        }),

    merged: (mirrors, geometries) => {
        const parts = mirrors.map(({ surface }) => placed(geometries[surface.mesh].clone(), surface.world));
        return [glassOf(mergeGeometries(parts), new THREE.Matrix4().elements).mesh];
    },
};

/** The options are a maker's name, and any of `reversed`, `logarithmic`, `walls` and `default`, for the budget. */
export function drawJob(text) {
    const { scene: given, shots, bounces, options } = JSON.parse(text);
    const has = (option) => options.includes(option);
    const renderer = newRenderer({ reversedDepthBuffer: has("reversed"), logarithmicDepthBuffer: has("logarithmic") });
    renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
    // A blend of two numbers would be neither.
    const gl = renderer.getContext();
    const texParameteri = gl.texParameteri.bind(gl);
    gl.texParameteri = (target, name, value) => texParameteri(target, name, value === gl.LINEAR ? gl.NEAREST : value);

    const scene = new THREE.Scene();
    const geometries = geometriesOf(given);
    scene.background = colorOf(1);
    for (const [index, { mesh, world }] of given.objects.entries()) {
        const material = new THREE.MeshBasicMaterial({ color: colorOf(2 * index + 2) });
        scene.add(placed(new THREE.Mesh(geometries[mesh], material), world));
    }
    scene.add(...makers[options.split("-")[0]](given.mirrors, geometries));
    const mirrors = mirrorsOf(scene);
    mirrors.fallback.set(0xffffff);
    if (has("walls")) mirrors.walls = [scene];
    if (!has("default")) Object.assign(mirrors.budget, { maxPasses: 32, maxBounces: bounces });

    const pictures = shots.map(({ world, projection, size }) => {
        const camera = placed(Object.assign(new THREE.Camera(), { far: 200 }), world);
        camera.projectionMatrix.fromArray(projection);
        // three.js calls this to reverse a camera's depth.
        camera.updateProjectionMatrix = () =>
            camera.projectionMatrix.premultiply(new THREE.Matrix4().makeScale(1, 1, -0.5).setPosition(0, 0, 0.5));
        renderer.setSize(...size, false);
        return draw(renderer, scene, camera).data;
    });
    return new Uint8Array(pictures.flatMap((data) => [...data])).toBase64();
}
