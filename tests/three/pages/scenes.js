// Builds a scene that scene_json.hpp wrote.
import * as THREE from "three";

export function geometriesOf({ meshes }) {
    return meshes.map(({ positions, normals, indices }) =>
        new THREE.BufferGeometry()
            .setAttribute("position", new THREE.Float32BufferAttribute(positions.flat(), 3))
            .setAttribute("normal", new THREE.Float32BufferAttribute(normals.flat(), 3))
            .setIndex(indices),
    );
}

export function placed(object, world) {
    object.applyMatrix4(new THREE.Matrix4().fromArray(world));
    return object;
}
