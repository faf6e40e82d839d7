import { Reflector } from "mirrorcam/three";
import * as THREE from "three";
import { Reflector as Stock } from "three/addons/objects/Reflector.js";

export const [width, height] = [256, 160];
/** The tint that changes nothing. */
export const clear = new THREE.Color(0.5, 0.5, 0.5);

export function check(condition, message) {
    if (!condition) throw new Error(message);
}

export function checkEqual(actual, expected, what = "") {
    const [a, b] = [JSON.stringify(actual), JSON.stringify(expected)];
    check(a === b, `${what} is ${a}, not ${b}`);
}

export async function checkThrows(act, pattern) {
    const error = await (async () => act())().then(
        () => new Error("nothing"),
        (thrown) => thrown,
    );
    check(pattern.test(error.message), `It threw ${error.message}`);
}

const renderers = [];

export function newRenderer(options = {}) {
    const renderer = new THREE.WebGLRenderer({ preserveDrawingBuffer: true, ...options });
    renderer.setSize(width, height, false);
    renderers.push(renderer);
    return renderer;
}

/** A page may have only 16 contexts. */
export function disposeRenderers() {
    for (const renderer of renderers.splice(0)) {
        renderer.dispose();
        renderer.forceContextLoss();
    }
}

export function pictureOf(renderer) {
    const gl = renderer.getContext();
    const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
    const data = new Uint8Array(4 * width * height);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data);
    return { width, height, data };
}

export function draw(renderer, scene, camera) {
    renderer.render(scene, camera);
    return pictureOf(renderer);
}

/** The colour where the camera shows a world point. */
export function colorAt({ width, height, data }, camera, point) {
    const { x, y } = new THREE.Vector3(...point).project(camera);
    const at = 4 * (Math.floor(((y + 1) / 2) * height) * width + Math.floor(((x + 1) / 2) * width));
    return [...data.subarray(at, at + 3)];
}

function distance(a, i, b, j) {
    return Math.max(...[0, 1, 2].map((k) => Math.abs(a.data[4 * i + k] - b.data[4 * j + k])));
}

/** How many pixels differ by more than `levels` of 255, where `expected` has no edge within a pixel. */
export function differences(expected, actual, levels = 3) {
    const { width, height } = expected;
    const around = [-width - 1, -width, -width + 1, -1, 1, width - 1, width, width + 1];
    let count = 0;
    for (let i = width + 1; i < width * (height - 1) - 1; ++i) {
        if (distance(expected, i, actual, i) <= levels) continue;
        if (around.every((step) => distance(expected, i, expected, i + step) <= 8)) ++count;
    }
    return count;
}

export function checkSame(expected, actual, what = "The picture") {
    checkEqual([actual.width, actual.height], [expected.width, expected.height], "The size");
    const count = differences(expected, actual);
    check(count === 0, `${what} differs in ${count} pixels away from edges`);
}

/** Counts the calls of `renderer.render`. */
export function countRenders(renderer) {
    const counter = { renders: 0 };
    const { render } = renderer;
    renderer.render = (scene, camera) => {
        ++counter.renders;
        render.call(renderer, scene, camera);
    };
    return counter;
}

export function box(size, position, color, Material = THREE.MeshBasicMaterial) {
    const mesh = new THREE.Mesh(new THREE.BoxGeometry(...size), new Material({ color }));
    mesh.position.set(...position);
    return mesh;
}

export function newCamera(position = [1.2, 1.6, 3], target = [-0.3, 1.1, -2], camera = undefined) {
    camera ??= new THREE.PerspectiveCamera(50, width / height, 0.1, 60);
    camera.position.set(...position);
    camera.lookAt(...target);
    camera.updateMatrixWorld();
    return camera;
}

/** Lit blocks on a floor: before the plane z = -2, through it and behind it. */
export function blocks() {
    const scene = new THREE.Scene();
    scene.background = new THREE.Color(0x88aadd);
    const sun = new THREE.DirectionalLight(0xffffff, 2);
    sun.position.set(2, 5, -1);
    scene.add(sun, new THREE.AmbientLight(0xffffff, 1));
    for (const [size, position, color] of [
        [[14, 0.2, 14], [0, -0.1, 0], 0x999988],
        [[1.5, 2, 0.5], [0.1, 1.1, -3], 0xff00ff],
        [[0.5, 0.4, 1.6], [-1.1, 0.8, -2], 0xffaa00],
        [[0.5, 1.2, 0.5], [0.5, 0.6, -0.7], 0xcc2222],
        [[0.9, 0.3, 0.4], [-0.7, 1.9, 0.6], 0x22aa44],
        [[1.2, 2.6, 0.6], [-2.4, 1.3, 3.1], 0x2244cc],
    ]) {
        scene.add(box(size, position, color, THREE.MeshStandardMaterial));
    }
    return scene;
}

export function placeOnWall(mesh) {
    mesh.position.set(0, 1.4, -2);
    mesh.rotation.set(-0.05, 0.07, 0);
    return mesh;
}

export const wallGeometry = () => new THREE.PlaneGeometry(3, 2.2);

/**
 * Runs one program with three.js's Reflector, and then with ours. It gets a scene with one mirror, and gives a picture
 * or nothing. With no mirror the picture must differ, or the comparison would show nothing.
 */
export async function checkAsStock(program = () => {}, { options, geometry = wallGeometry, rendering, ours } = {}) {
    const run = async (Mirror, more) => {
        const mirror = placeOnWall(new Mirror(geometry(), { textureWidth: width, textureHeight: height, ...options }));
        const parts = { Mirror, mirror, renderer: newRenderer({ ...rendering, ...more }), camera: newCamera() };
        parts.scene = blocks().add(mirror);
        if (more?.hidden) mirror.material.visible = false;
        return (await program(parts)) ?? draw(parts.renderer, parts.scene, parts.camera);
    };
    const expected = await run(Stock);
    checkSame(expected, await run(Reflector, ours));
    check(differences(expected, await run(Stock, { hidden: true })) > 300, "The mirror is hardly seen");
}

/** Mirrors on the sides of a round room, which face its middle. */
export function roomOfMirrors(count, Mirror = Reflector) {
    const scene = blocks();
    const mirrors = Array.from({ length: count }, (_, i) => {
        const mirror = new Mirror(new THREE.PlaneGeometry(2.4, 2.4));
        const angle = (2 * Math.PI * i) / count;
        mirror.position.set(5 * Math.sin(angle), 1.4, 5 * Math.cos(angle));
        mirror.lookAt(0, 1.4, 0);
        return mirror;
    });
    return { scene: scene.add(...mirrors), mirrors };
}
