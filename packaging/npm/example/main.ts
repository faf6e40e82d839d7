// Switches a room between mirrorcam's Reflector and three.js's own, and shows what a frame costs with each.
import { Reflector } from "mirrorcam/three";
import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { Reflector as StockReflector } from "three/addons/objects/Reflector.js";
import { mirrors, room } from "./room.js";

/** The stock Reflector takes tens of thousands for twelve mirrors, which would hang the page. */
const maxRenders = 300;

function element<Type extends HTMLElement>(selector: string): Type {
    const found = document.querySelector<Type>(selector);
    if (!found) throw new Error(`The page has no ${selector}.`);
    return found;
}

const form = element<HTMLFormElement>("form");
const scene = room();
const camera = new THREE.PerspectiveCamera(60, 1, 0.1, 100);
const renderer = new THREE.WebGLRenderer({ antialias: true });
const controls = new OrbitControls(camera, renderer.domElement);
let glass: StockReflector[] = [];
let renders = 0;
let isDue = true;

function choice(name: string): string {
    return String(new FormData(form).get(name));
}

function hangMirrors(): void {
    for (const mirror of glass) {
        mirror.removeFromParent().dispose();
        mirror.geometry.dispose();
    }
    glass = mirrors(choice("source") === "three" ? StockReflector : Reflector, Number(choice("count")));
    scene.add(...glass);
    if (element("output").textContent !== choice("count")) {
        for (const cell of document.querySelectorAll("td")) cell.textContent = "";
    }
    element("output").textContent = choice("count");
    isDue = true;
}

function resize(): void {
    renderer.setPixelRatio(devicePixelRatio);
    renderer.setSize(innerWidth, innerHeight);
    camera.aspect = innerWidth / innerHeight;
    camera.updateProjectionMatrix();
    isDue = true;
}

function drawFrame(): void {
    if (!isDue) return;
    isDue = false;
    renders = 0;
    renderer.info.reset();
    const start = performance.now();
    renderer.render(scene, camera);
    // Reading a pixel waits for the GPU.
    const gl = renderer.getContext();
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));

    const row = `#${choice("source")}`;
    element(`${row} .time`).textContent = (performance.now() - start).toFixed(1);
    element(`${row} .calls`).textContent = String(renderer.info.render.calls);
    element(`${row} .renders`).textContent = String(Math.min(renders, maxRenders));
    element("#stopped").hidden = renders <= maxRenders;
}

const render = renderer.render.bind(renderer);
renderer.render = (...given) => {
    if (++renders <= maxRenders) render(...given);
};
renderer.info.autoReset = false;
document.body.append(renderer.domElement);

camera.position.set(1.2, 2.2, 3.6);
controls.target.set(0, 1.4, 0);
Object.assign(controls, { maxDistance: 4.5, maxPolarAngle: 1.8, enablePan: false });
controls.update();
controls.addEventListener("change", () => {
    isDue = true;
});
form.addEventListener("input", hangMirrors);
addEventListener("resize", resize);
hangMirrors();
resize();
renderer.setAnimationLoop(drawFrame);
