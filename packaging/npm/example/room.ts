// An ordinary three.js scene, with whichever Reflector it is given.
import * as THREE from "three";
import type { Reflector } from "three/addons/objects/Reflector.js";

const radius = 5;

export function room(): THREE.Scene {
    const scene = new THREE.Scene();
    scene.background = new THREE.Color(0x30343c);
    const sun = new THREE.DirectionalLight(0xffffff, 2);
    sun.position.set(2, 5, 3);
    const floor = new THREE.Mesh(
        new THREE.CircleGeometry(2 * radius),
        new THREE.MeshLambertMaterial({ color: 0xb8ab98 }),
    );
    scene.add(sun, new THREE.HemisphereLight(0xffffff, 0x554433, 1.5), floor.rotateX(-Math.PI / 2));

    const knot = new THREE.TorusKnotGeometry(0.25, 0.08, 48, 6);
    for (let i = 0; i < 7; ++i) {
        const color = new THREE.Color().setHSL(i / 7, 0.7, 0.45);
        const mesh = new THREE.Mesh(knot, new THREE.MeshLambertMaterial({ color }));
        mesh.position.setFromCylindricalCoords(1.6, (2 * Math.PI * i) / 7, 0.6 + 0.15 * i);
        scene.add(mesh.rotateY(i));
    }
    return scene;
}

/** Round the room, facing its middle. */
export function mirrors(Mirror: typeof Reflector, count: number): Reflector[] {
    const side = 1.9 * radius * Math.tan(Math.PI / count);
    return Array.from({ length: count }, (_, i) => {
        const mirror = new Mirror(new THREE.PlaneGeometry(side, 3.4), { color: 0xb0b8b8 });
        mirror.position.setFromCylindricalCoords(radius, (2 * Math.PI * i) / count, 1.8);
        mirror.lookAt(0, 1.8, 0);
        return mirror;
    });
}
