// The Reflector's options and members, beside those of three.js's own.
import { Reflector } from "mirrorcam/three";
import * as THREE from "three";
import { Reflector as Stock } from "three/addons/objects/Reflector.js";
import {
    blocks,
    box,
    check,
    checkAsStock,
    checkEqual,
    checkSame,
    checkThrows,
    clear,
    draw,
    height,
    newCamera,
    newRenderer,
    placeOnWall,
    wallGeometry,
    width,
} from "./support.js";

const shaderWith = (body) => ({
    uniforms: { color: { value: null }, tDiffuse: { value: null }, textureMatrix: { value: null } },
    vertexShader: Stock.ReflectorShader.vertexShader,
    fragmentShader: `uniform sampler2D tDiffuse; varying vec4 vUv; void main() { vec2 uv = vUv.xy / vUv.w; ${body} }`,
});

export const tests = {
    "One mirror gives the stock picture, in its first frame": () => checkAsStock(),

    "The tint is the stock one": () => checkAsStock(undefined, { options: { color: "#c1a060", multisample: 0 } }),

    "A round floor that runs behind the eye gives the stock picture": () =>
        checkAsStock(
            ({ mirror }) => {
                mirror.position.set(0, 0.05, 0);
                mirror.rotation.set(-Math.PI / 2, 0, 0);
            },
            { geometry: () => new THREE.CircleGeometry(6, 48) },
        ),

    "A thick, off-centre geometry gives the stock picture": () =>
        checkAsStock(undefined, { geometry: () => new THREE.BoxGeometry(2, 2, 0.3).translate(0.5, 0, 0) }),

    "A scaled and mirrored parent gives the stock picture": () =>
        checkAsStock(({ mirror, scene }) => {
            const group = new THREE.Group().add(mirror);
            mirror.rotation.set(0, 0, 0);
            group.scale.set(-1.2, 0.8, 1);
            scene.add(group);
        }),

    "A geometry that is changed or replaced is followed": () =>
        checkAsStock(({ mirror, renderer, scene, camera }) => {
            mirror.geometry = new THREE.PlaneGeometry(0.5, 0.5);
            renderer.render(scene, camera);
            mirror.geometry.scale(6, 4, 1);
        }),

    "A shader of the user's gets the stock texture coordinates": () =>
        checkAsStock(({ camera }) => camera.setViewOffset(400, 250, 100, 30, 256, 160), {
            options: { shader: shaderWith("gl_FragColor = vec4(uv, 0.0, 1.0);") },
        }),

    "A shader that samples aside, as ripples do, gives the stock picture": () =>
        checkAsStock(undefined, {
            options: { shader: shaderWith("gl_FragColor = texture2D(tDiffuse, uv + vec2(0.03125, 0.05));") },
        }),

    "A patch of the stock shader's text applies": () =>
        checkAsStock(({ mirror }) => {
            mirror.material.transparent = true;
            mirror.material.onBeforeCompile = (shader) => {
                shader.fragmentShader = shader.fragmentShader.replace("color ), 1.0 );", "color ), 0.5 );");
            };
        }),

    "A hook round onBeforeRender hides and moves things for that mirror alone": () =>
        checkAsStock(({ Mirror, mirror, scene }) => {
            const twin = placeOnWall(new Mirror(wallGeometry(), { textureWidth: width, textureHeight: height }));
            scene.add(twin.translateX(-3));
            const [hidden, moved] = [scene.children[5], box([1, 1, 1], [0, 30, 0], 0xffffff)];
            scene.add(moved);
            const { onBeforeRender } = mirror;
            mirror.onBeforeRender = (...given) => {
                hidden.visible = twin.visible = false;
                moved.position.y = 1;
                onBeforeRender.apply(mirror, given);
                hidden.visible = twin.visible = true;
                moved.position.y = 30;
                moved.updateMatrixWorld();
            };
        }),

    "The reflection camera's layers choose what is reflected": () =>
        checkAsStock(({ mirror, scene, camera }) => {
            const avatar = box([1, 1, 1], [0, 1.5, 1], 0xffffff);
            avatar.layers.set(3);
            scene.add(avatar);
            mirror.getReflectionCamera(camera).layers.enable(3);
        }),

    "A mirror's children are left out of its reflection": () =>
        checkAsStock(({ mirror }) => {
            mirror.add(box([0.5, 0.5, 0.5], [0, 0.5, 1], 0xffffff));
        }),

    "Another material can sample the render target by the texture matrix": () =>
        checkAsStock(({ mirror, scene, renderer, camera }) => {
            mirror.getRenderTarget().setSize(1280, 800);
            const shader = shaderWith("gl_FragColor = texture2D(tDiffuse, uv).bgra;");
            shader.uniforms.tDiffuse.value = mirror.getRenderTarget().texture;
            shader.uniforms.textureMatrix.value = mirror.material.uniforms.textureMatrix.value;
            scene.remove(mirror).updateMatrixWorld();
            mirror.updateMatrixWorld();
            mirror.onBeforeRender(renderer, scene, camera);
            if (mirror.material.visible)
                scene.add(placeOnWall(new THREE.Mesh(mirror.geometry, new THREE.ShaderMaterial(shader))));
        }),

    "A material that has kept the texture and the matrix reflects, in another mirror too": () =>
        checkAsStock(({ Mirror, mirror, scene }) => {
            const { tDiffuse, textureMatrix, color } = mirror.material.uniforms;
            const renamed = (text) => text.replaceAll("tDiffuse", "picture").replaceAll("textureMatrix", "toPicture");
            mirror.material = new THREE.ShaderMaterial({
                uniforms: { picture: { value: tDiffuse.value }, toPicture: { value: textureMatrix.value }, color },
                vertexShader: renamed(Stock.ReflectorShader.vertexShader),
                fragmentShader: renamed(Stock.ReflectorShader.fragmentShader),
                visible: mirror.material.visible,
            });
            const floor = new Mirror(new THREE.PlaneGeometry(8, 8), { textureWidth: width, textureHeight: height });
            scene.add(floor.translateY(0.05).rotateX(-Math.PI / 2));
        }),

    "A texture that the program puts in tDiffuse stays there": () =>
        checkAsStock(({ mirror }) => {
            const texture = new THREE.DataTexture(new Uint8Array([200, 0, 0, 255]), 1, 1);
            mirror.material.uniforms.tDiffuse.value = Object.assign(texture, { needsUpdate: true });
        }),

    "A mirror whose hook is taken away keeps its last picture": () =>
        checkAsStock(({ mirror, renderer, scene, camera }) => {
            renderer.render(scene, camera);
            mirror.onBeforeRender = () => {};
            scene.children.length = 0;
            scene.add(mirror);
            for (let frame = 0; frame < 130; ++frame) renderer.render(scene, camera);
        }),

    "A vertex shader may enlarge the glass": () => {
        const { vertexShader } = Stock.ReflectorShader;
        const enlarged = vertexShader.replaceAll("vec4( position, 1.0 )", "vec4( 8.0 * position, 1.0 )");
        return checkAsStock(undefined, {
            geometry: () => new THREE.PlaneGeometry(0.5, 0.3),
            options: { shader: { ...Stock.ReflectorShader, vertexShader: enlarged } },
        });
    },

    "A shader may sample far from its glass": () =>
        checkAsStock(undefined, { options: { shader: shaderWith("gl_FragColor = texture2D(tDiffuse, 1.0 - uv);") } }),

    "It has every member of the stock class": () => {
        const [stock, ours] = [new Stock(wallGeometry()), new Reflector(wallGeometry())];
        for (const name of Object.keys(stock).filter((each) => !each.startsWith("_"))) {
            checkEqual(typeof ours[name], typeof stock[name], name);
        }
        const more = Object.getOwnPropertyNames(Reflector.prototype).concat(Object.keys(ours));
        checkEqual(
            more.filter((name) => !(name in stock)),
            ["resolutionScale", "priority"],
            "What a subclass may meet",
        );
        for (const read of [(m) => m.type, (m) => m.material.name, (m) => m.material.uniforms.color.value]) {
            checkEqual(read(ours), read(stock));
        }
        checkEqual(Object.keys(Reflector.ReflectorShader).sort(), Object.keys(Stock.ReflectorShader).sort());
        check(ours instanceof THREE.Mesh && ours.isReflector, "It is no Reflector");
    },

    "A clone reflects from its own place": () => {
        const pictures = [true, false].map((clones) => {
            const first = placeOnWall(new Reflector(wallGeometry(), { color: clear }));
            const second = clones ? first.clone() : placeOnWall(new Reflector(wallGeometry(), { color: clear }));
            return draw(newRenderer(), blocks().add(first, second.translateX(-3).rotateY(0.6)), newCamera());
        });
        checkSame(...pictures);
    },

    "WebGPURenderer gets an error that says what to use": async () => {
        const { WebGPURenderer } = await import("three/webgpu");
        const renderer = await new WebGPURenderer({ forceWebGL: true }).init();
        const scene = new THREE.Scene().add(placeOnWall(new Reflector(wallGeometry())));
        await checkThrows(() => renderer.render(scene, newCamera()), /only WebGLRenderer/);
        renderer.dispose();
    },
};
