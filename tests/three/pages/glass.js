// Meshes as glass. The expected picture is the stock Reflector's, or a colour worked out by hand.
import { Glass, mirrorsOf } from "mirrorcam/three";
import * as THREE from "three";
import { GLTFExporter } from "three/addons/exporters/GLTFExporter.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { Reflector as Stock } from "three/addons/objects/Reflector.js";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import {
    blocks,
    box,
    check,
    checkEqual,
    checkSame,
    checkThrows,
    clear,
    colorAt,
    draw,
    height,
    newCamera,
    newRenderer,
    placeOnWall,
    wallGeometry,
    width,
} from "./support.js";

const stockOf = (geometry) => new Stock(geometry, { color: clear, textureWidth: width, textureHeight: height });
const silver = (more) => new THREE.MeshStandardMaterial({ metalness: 1, roughness: 0, ...more });

/** Glass in the plane z = 0, seen head-on from z = 3. Behind the eye, a wall is red for x < 0 and green for x > 0. */
function headOn(material, geometry = new THREE.PlaneGeometry(4, 3)) {
    const glass = new Glass(new THREE.Mesh(geometry, material));
    const scene = new THREE.Scene().add(glass.mesh);
    scene.add(box([20, 20, 0.2], [-10, 0, 4.1], 0xff0000), box([20, 20, 0.2], [10, 0, 4.1], 0x00ff00));
    const renderer = newRenderer();
    renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
    const camera = newCamera([0, 0, 3], [0, 0, 0]);
    const colors = (...points) => {
        const picture = draw(renderer, scene, camera);
        return points.map((point) => colorAt(picture, camera, point));
    };
    return { glass, scene, renderer, colors };
}

function checkNear(colors, expected, levels = 3) {
    const isNear = colors.flat().every((value, i) => Math.abs(value - expected.flat()[i]) <= levels);
    check(isNear, `The colours are ${JSON.stringify(colors)}, not ${JSON.stringify(expected)}`);
}

const [red, green] = [
    [255, 0, 0],
    [0, 255, 0],
];
const sides = [
    [-0.3, 0, 0],
    [0.3, 0, 0],
];

export const tests = {
    "A slab of a loaded glTF, with Z up and in centimetres, gives the stock picture of its face": async () => {
        const slab = new THREE.Mesh(
            new THREE.BoxGeometry(300, 1e-1, 220),
            new THREE.MeshBasicMaterial({ side: THREE.DoubleSide }),
        );
        slab.geometry.translate(0, -0.05, 0).clearGroups();
        slab.rotation.x = Math.PI / 2;
        slab.scale.setScalar(0.01);
        slab.name = "Slab";
        const file = await new GLTFExporter().parseAsync(slab, { binary: true });
        const { scene: model } = await new GLTFLoader().parseAsync(file, "");
        const glass = new Glass(model.getObjectByName("Slab"));
        const { geometry, material } = glass.mesh;
        checkSame(
            draw(newRenderer(), blocks().add(placeOnWall(stockOf(wallGeometry()))), newCamera()),
            draw(newRenderer(), blocks().add(placeOnWall(model)), newCamera()),
        );
        check(glass.mesh.geometry === geometry && glass.mesh.material === material, "The mesh has changed");
        checkEqual(geometry.drawRange.count > 0, true, "The draw range");
    },

    "Quantised, interleaved positions with no indices are read as they are drawn": () => {
        const corners = [-1, -1, 1, -1, 1, 1, -1, -1, 1, 1, -1, 1];
        const numbers = corners.flatMap((value, i) => (i % 2 ? [32767 * value, 0, 99] : [32767 * value]));
        const buffer = new THREE.InterleavedBuffer(new Int16Array(numbers), 4);
        const geometry = new THREE.BufferGeometry();
        geometry.setAttribute("position", new THREE.InterleavedBufferAttribute(buffer, 3, 0, true));
        checkNear(headOn(new THREE.MeshBasicMaterial(), geometry).colors(...sides), [red, green]);
    },

    "Each pane of a mesh shows its own way, under each of its materials": () => {
        // Each wing faces the far half of the wall.
        const wings = [-1, 1].map((side) => new THREE.PlaneGeometry(1, 1).rotateY(-0.6 * side).translate(side, 0, 0));
        const materials = [new THREE.MeshBasicMaterial(), new THREE.MeshBasicMaterial({ color: clear })];
        const { colors } = headOn(materials, mergeGeometries(wings, true));
        checkNear(colors([-1, 0, 0], [1, 0, 0]), [green, [128, 0, 0]]);
    },

    "A bevelled disc takes one pass and a few draws, and keeps its triangles": () => {
        const disc = new THREE.Shape().absarc(0, 0, 1, 0, 2 * Math.PI);
        const shape = { depth: 0.03, bevelSize: 0.04, bevelThickness: 0.02, curveSegments: 24 };
        const geometry = new THREE.ExtrudeGeometry(disc, shape);
        const { colors, scene, renderer } = headOn(new THREE.MeshBasicMaterial(), geometry);
        checkNear(colors(...sides), [red, green]);
        checkEqual(mirrorsOf(scene).lastFrame.passes, 1, "The count of passes");
        // Two walls, twice. The disc has two faces, two bevels and its rim; the pass leaves out one face and its bevel.
        check(renderer.info.render.calls <= 4 + 5 + 3, `It takes ${renderer.info.render.calls} draws`);
        for (const { start, count } of geometry.groups) {
            const indices = [...geometry.index.array.subarray(start, start + count)];
            check(
                indices.every((index, i) => index === indices[i - (i % 3)] + (i % 3)),
                "A triangle is broken",
            );
            check(
                indices.sort((a, b) => a - b).every((index, i) => index === start + i),
                "A triangle has left its group",
            );
        }
    },

    "A small mirror beside a large one in the same mesh is no trim": () => {
        const small = new THREE.PlaneGeometry(0.2, 0.2).translate(0.3, 0, 0);
        const large = new THREE.PlaneGeometry(4, 4).translate(-2.1, 0, -0.5);
        checkNear(headOn(new THREE.MeshBasicMaterial(), mergeGeometries([small, large])).colors(...sides), [
            red,
            green,
        ]);
    },

    "Convex glass that is too wide for a pass is named": () => {
        const { glass, scene, colors } = headOn(new THREE.MeshBasicMaterial());
        glass.radius = 2;
        glass.mesh.name = "Dome";
        colors();
        check(/^Dome: .*convex/i.test(mirrorsOf(scene).lastFrame.problem), mirrorsOf(scene).lastFrame.problem);
    },

    "A room seen from inside, by BackSide, is six mirrors": () => {
        const { colors, scene } = headOn(
            new THREE.MeshBasicMaterial({ side: THREE.BackSide }),
            new THREE.BoxGeometry(30, 30, 10),
        );
        scene.children[0].position.z = 5;
        checkNear(colors(...sides), [red, green]);
    },

    "A standard material reflects its own share: a metal its colour, and a dielectric 4%": () => {
        checkNear(headOn(silver()).colors(...sides), [red, green]);
        checkNear(headOn(silver({ color: clear })).colors(sides[0]), [[128, 0, 0]]);
        checkNear(headOn(silver({ metalness: 0, color: 0 })).colors(sides[0]), [[10, 0, 0]], 1);
    },

    "Roughness blurs an edge, and leaves the rest": () => {
        const points = [
            [0.04, 0, 0],
            [1.6, 0, 0],
        ];
        checkNear(headOn(silver()).colors(...points), [green, green]);
        const [edge, far] = headOn(silver({ roughness: 0.25 })).colors(...points);
        check(edge[0] > 60 && edge[1] > edge[0], `The edge is ${edge}`);
        checkNear([far], [green], 8);
    },

    "Fog counts the light's whole path once": () => {
        // The light goes 4 m to the glass and 3 m on. By hand, exp(-(0.1 × 7)²) of it arrives, and the rest is fog.
        for (const material of [silver(), new THREE.MeshBasicMaterial()]) {
            const { scene, colors } = headOn(material);
            scene.fog = new THREE.FogExp2(0x0000ff, 0.1);
            checkNear(colors(sides[0]), [[156, 0, 99]]);
        }
    },

    "Another mesh with the same material is no mirror, and the user's shader hook stays": () => {
        const material = new THREE.MeshBasicMaterial();
        material.onBeforeCompile = (shader) => {
            shader.fragmentShader = shader.fragmentShader.replace(
                "#include <color_fragment>",
                "diffuseColor.rgb *= 0.5;",
            );
        };
        const { scene, colors } = headOn(material);
        const tap = new THREE.Mesh(new THREE.PlaneGeometry(0.3, 0.3), material);
        tap.position.set(1, 0, 0.1);
        scene.add(tap);
        for (const order of [-1, 1]) {
            tap.renderOrder = order;
            checkNear(colors(sides[0], [1, 0, 0.1]), [
                [128, 0, 0],
                [128, 128, 128],
            ]);
        }
    },

    "The mesh's own hooks run, once for each draw": () => {
        const { glass, colors } = headOn(new THREE.MeshBasicMaterial());
        let calls = 0;
        glass.mesh.onAfterRender = (renderer) => {
            if (!renderer.getRenderTarget()) ++calls;
        };
        for (const count of [1, 2]) {
            checkNear(colors(...sides), [red, green]);
            checkEqual(calls, count, "The count of calls");
        }
    },

    "Glass with no pass shows the fallback, and glass that is disposed its own material": () => {
        const { glass, scene, colors } = headOn(new THREE.MeshBasicMaterial());
        mirrorsOf(scene).budget.maxPasses = 0;
        mirrorsOf(scene).fallback.set(0x0000ff);
        checkNear(colors(sides[0]), [[0, 0, 255]]);
        glass.dispose();
        checkNear(colors(sides[0]), [[255, 255, 255]]);
    },

    "Convex glass that is modelled as a cap shows what the flat mesh of it does": () => {
        const pictures = [false, true].map((bulges) => {
            const geometry = new THREE.RingGeometry(0, 0.8, 32, 4);
            const { position } = geometry.attributes;
            for (let i = 0; bulges && i < position.count; ++i) {
                position.setZ(i, Math.sqrt(36 - position.getX(i) ** 2 - position.getY(i) ** 2) - 6);
            }
            const { mesh } = new Glass(placeOnWall(new THREE.Mesh(geometry)), { radius: 6 });
            const scene = blocks().add(mesh);
            const picture = draw(newRenderer(), scene, newCamera([0, 1.4, -1.3], [0, 1.4, -2]));
            checkEqual(mirrorsOf(scene).lastFrame.passes, 1, "The count of passes");
            return picture;
        });
        checkSame(...pictures);
    },

    "A step into a portal comes out of the other, and a step beside it does not": () => {
        const [entry, exit] = [0, 1].map(() => new Glass(new THREE.Mesh(new THREE.PlaneGeometry(1, 2))));
        exit.mesh.position.set(10, 0, 0);
        exit.mesh.rotation.y = Math.PI / 2;
        entry.exit = exit;
        const to = new THREE.Vector3(0.25, 0.5, -0.5);
        const through = entry.crossing(new THREE.Vector3(0.25, 0.5, 0.5), to);
        check(
            to.applyMatrix4(through).distanceTo(new THREE.Vector3(10.5, 0.5, 0.25)) < 1e-9,
            `It comes out at ${[...to]}`,
        );
        check(!entry.crossing(new THREE.Vector3(2, 0, 1), new THREE.Vector3(2, 0, -1)), "A step beside it crosses");
    },

    "What cannot be glass gets an error that names the cause": async () => {
        const plane = wallGeometry();
        await checkThrows(() => new Glass(new THREE.Group()), /needs a Mesh/);
        await checkThrows(() => new Glass(new THREE.SkinnedMesh(plane)), /skinned/);
        await checkThrows(() => new Glass(new THREE.Mesh(plane, new THREE.ShaderMaterial())), /built-in/);
        await checkThrows(() => Object.assign(new Glass(new THREE.Mesh(plane)), { exit: new THREE.Mesh() }), /exit/);
        await checkThrows(() => new Glass(new Glass(new THREE.Mesh(plane)).mesh), /already/);
        await checkThrows(() => new Glass(new THREE.Mesh(wallGeometry().setIndex([0, 1, 9]))), /index/);
        await checkThrows(() => new Glass(new THREE.Mesh(wallGeometry().scale(Number.NaN, 1, 1))), /NaN|finite/);
    },
};
