// What is kept, and what is freed.
import * as THREE from "three";
import {
    blocks,
    box,
    check,
    checkEqual,
    checkSame,
    checkThrows,
    draw,
    newCamera,
    newRenderer,
    roomOfMirrors,
} from "./support.js";

let copies = 0;

/** A new copy of the package, and the blocks of WebAssembly memory that it holds. */
async function watchedPackage() {
    const held = new Set();
    const { Instance } = WebAssembly;
    const watched = { held };
    WebAssembly.Instance = class {
        constructor(module, imports) {
            WebAssembly.Instance = Instance;
            const { exports } = new Instance(module, imports);
            const keep = (pointer) => held.add(pointer) && pointer;
            const drop = (free) => (pointer) => held.delete(pointer) && free(pointer);
            watched.memory = exports.memory;
            this.exports = {
                ...exports,
                malloc: (size) => keep(exports.malloc(size)),
                free: drop(exports.free),
                mirrorcam_occluder_mesh_destroy_double: drop(exports.mirrorcam_occluder_mesh_destroy_double),
                mirrorcam_occluder_mesh_create_double: (mesh, made) => {
                    exports.mirrorcam_occluder_mesh_create_double(mesh, made);
                    keep(new Uint32Array(exports.memory.buffer, made, 1)[0]);
                },
            };
        }
    };
    return Object.assign(watched, await import(`${import.meta.resolve("mirrorcam/three")}?${++copies}`));
}

/** The GL objects that exist. */
function watchedRenderer() {
    const renderer = newRenderer();
    const gl = renderer.getContext();
    const alive = new Set();
    for (const kind of ["Texture", "Framebuffer", "Renderbuffer", "Buffer", "Program"]) {
        const [create, destroy] = [gl[`create${kind}`].bind(gl), gl[`delete${kind}`].bind(gl)];
        gl[`create${kind}`] = () => [...alive.add(create())].at(-1);
        gl[`delete${kind}`] = (object) => alive.delete(object) && destroy(object);
    }
    renderer.setSize(64, 40, false);
    return { renderer, alive };
}

const turned = (angle) => newCamera([0, 2.4, 0], [Math.sin(angle), 2.2, Math.cos(angle)]);
const pause = () => new Promise((resume) => setTimeout(resume, 20));

export const tests = {
    "Disposing of the glass frees every GL object and every block of WebAssembly memory": async () => {
        const { Glass, Reflector, mirrorsOf, held } = await watchedPackage();
        const { renderer, alive } = watchedRenderer();
        const { scene, mirrors } = roomOfMirrors(12, Reflector);
        scene.clear().add(box([1, 1, 1], [0, 2, 2], 0));
        scene.background = Object.assign(new THREE.DataTexture(new Uint8Array(4), 1, 1), { needsUpdate: true });
        // A pass draws with other programs than the canvas does.
        const target = new THREE.WebGLRenderTarget();
        for (const each of [target, null]) {
            renderer.setRenderTarget(each);
            renderer.render(scene, turned(0));
        }
        const before = alive.size;

        const glass = new Glass(box([3, 3, 0.1], [2, 2, 3], 0xffffff));
        mirrors[0].getRenderTarget();
        mirrorsOf(scene.add(glass.mesh, ...mirrors)).walls = [scene];
        for (let angle = 0; angle < 3; ++angle) renderer.render(scene, turned(angle));
        check(alive.size > before + 30 && held.size > 0, "Nothing was made");
        for (const each of [glass, glass.mesh.material, glass.mesh.geometry]) each.dispose();
        for (const mirror of mirrors) for (const each of [mirror, mirror.geometry]) each.dispose();
        checkEqual([alive.size, held.size], [before, 0], "What is left");
    },

    "A long run does not grow, as mirrors, walls and cameras come and go": async () => {
        const watched = await watchedPackage();
        const { renderer, alive } = watchedRenderer();
        const { scene, mirrors } = roomOfMirrors(12, watched.Reflector);
        const walls = new THREE.Group();
        scene.clear().add(walls, ...mirrors);
        Object.assign(watched.mirrorsOf(scene), { walls: [walls] }).budget.maxPasses = 2;
        const peaks = [0, 1].map(() => {
            for (let frame = 0; frame < 240; ++frame) {
                const old = mirrors[frame % 12];
                mirrors[frame % 12] = new watched.Reflector(old.geometry).copy(old);
                mirrors[frame % 12].material = new watched.Reflector(old.geometry).material;
                scene.remove(old).add(mirrors[frame % 12]);
                old.dispose();
                walls.children[0]?.geometry.dispose();
                walls.clear().add(box([1, 1, 1], [0, 0, 2], 0));
                renderer.render(scene, turned((frame * Math.PI) / 60));
            }
            return [alive.size, watched.held.size, watched.memory.buffer.byteLength];
        });
        checkEqual(peaks[1], peaks[0], "GL objects, blocks and bytes");
    },

    "A scene that is only dropped gives its WebAssembly memory back": async () => {
        const { Reflector, mirrorsOf, held } = await watchedPackage();
        (() => {
            const { scene } = roomOfMirrors(4, Reflector);
            mirrorsOf(scene).walls = [scene];
            const renderer = new THREE.WebGLRenderer();
            renderer.render(scene, turned(0));
            renderer.dispose();
        })();
        check(held.size > 0, "Nothing was made");
        for (let tries = 0; tries < 50 && held.size > 0; ++tries) await pause().then(() => gc());
        checkEqual(held.size, 0, "The count of blocks");
    },

    "After a lost context the picture is the same": async () => {
        const { scene } = roomOfMirrors(12);
        const [renderer, camera] = [newRenderer(), turned(1)];
        const before = draw(renderer, scene, camera);
        const context = renderer.getContext().getExtension("WEBGL_lose_context");
        const next = (name) => new Promise((resume) => renderer.domElement.addEventListener(name, resume));
        context.loseContext();
        await next("webglcontextlost");
        renderer.render(scene, camera);
        await pause();
        context.restoreContext();
        await next("webglcontextrestored");
        checkSame(before, draw(renderer, scene, camera));
    },

    "An exception inside a pass leaves the scene and the renderer as they were": async () => {
        const { scene } = roomOfMirrors(12);
        const [renderer, camera] = [newRenderer(), turned(1)];
        const before = draw(renderer, scene, camera);
        const [floor] = blocks().children.slice(2);
        floor.position.y = -1;
        floor.onBeforeRender = (_renderer, _scene, by) => check(by === camera, "In a pass");
        await checkThrows(() => renderer.render(scene.add(floor), camera), /In a pass/);
        checkSame(before, draw(renderer, scene.remove(floor), camera));
    },
};
