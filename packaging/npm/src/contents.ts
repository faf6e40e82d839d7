// What a scene holds in this frame, for a plan.
import { type Camera, type Mesh, type Object3D, Sphere } from "three";
import { type Surface, surfaces } from "./surface.js";
import type { AnyMesh } from "./three_types.js";

export interface Contents {
    surfaces: Map<Object3D, Surface>;
    walls: Mesh[];
    /** Those that three.js would cull. */
    objects: Object3D[];
    /** Each object's centre and radius, in world space. */
    spheres: number[];
}

const sphere = /* @__PURE__ */ new Sphere();

/** The sphere that three.js itself culls by, and so the one that a program keeps up to date. */
function localSphere(mesh: AnyMesh): Sphere | null {
    const owner = mesh.boundingSphere === undefined ? mesh.geometry : mesh;
    if (!owner.boundingSphere) owner.computeBoundingSphere?.();
    return owner.boundingSphere ?? null;
}

/** `asked` is glass that is about to be drawn. It counts even if the scene does not show it. */
export function contentsOf(
    scene: Object3D,
    eyes: readonly [Camera, ...Camera[]],
    wallRoots: ReadonlySet<Object3D>,
    asked: Mesh,
): Contents {
    const contents: Contents = { surfaces: new Map(), walls: [], objects: [], spheres: [] };
    const addSurface = (mesh: Mesh): void => {
        const surface = surfaces.get(mesh)?.(eyes);
        if (surface) contents.surfaces.set(mesh, surface);
    };
    const addMesh = (mesh: Mesh, isWall: boolean): void => {
        addSurface(mesh);
        if (isWall) contents.walls.push(mesh);
        const bounds = mesh.frustumCulled && localSphere(mesh);
        if (!bounds) return;
        const { center, radius } = sphere.copy(bounds).applyMatrix4(mesh.matrixWorld);
        contents.objects.push(mesh);
        contents.spheres.push(center.x, center.y, center.z, radius);
    };
    const visit = (object: Object3D, inWalls: boolean): void => {
        if (!object.visible) return;
        const isWall = inWalls || wallRoots.has(object);
        if ((object as Mesh).isMesh) addMesh(object as Mesh, isWall);
        for (const child of object.children) visit(child, isWall);
    };
    visit(scene, false);
    if (!contents.surfaces.has(asked)) addSurface(asked);

    // Glass counts if any camera draws it, and a wall only if all do.
    const cameras = [...eyes, ...[...contents.surfaces.values()].flatMap((surface) => surface.cameras ?? [])];
    for (const mesh of contents.surfaces.keys()) {
        if (mesh !== asked && !cameras.some(({ layers }) => layers.test(mesh.layers))) contents.surfaces.delete(mesh);
    }
    contents.walls = contents.walls.filter((mesh) => cameras.every(({ layers }) => layers.test(mesh.layers)));
    return contents;
}
