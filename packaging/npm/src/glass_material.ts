// Teaches three.js's built-in materials to sample a pass.
import {
    Color,
    type Material,
    Matrix4,
    type Scene,
    type Texture,
    type Vector3,
    type WebGLProgramParametersWithUniforms,
    type WebGLRenderer,
} from "three";
import { CUniforms } from "../generated/layout.js";
import library from "../generated/mirrorcam.glsl";
import type { PassView } from "./plan.js";
import type { AnyMaterial } from "./three_types.js";

/** How a material uses the picture. The shader has the same numbers. */
export enum Use {
    none,
    /** As the light that arrives for its specular reflection. */
    radiance,
    /** Times its colour, in place of its own shading. */
    color,
}

/** One set serves every material, since it is filled for each draw. */
const uniforms = {
    mirrorUse: { value: Use.none },
    mirrorMap: { value: null as Texture | null },
    mirrorWorld: { value: new Matrix4() },
    /** A MirrorUniforms. */
    mirrorBlock: { value: new Float32Array(CUniforms.bytes / 4) as Float32Array },
    /** Zero for the fallback, which is one texel. */
    mirrorLodScale: { value: 0 },
    mirrorFog: { value: new Color() },
};

const vector = (offset: number): string => `mirrorBlock[${offset / 16}]`;
const matrix = (offset: number): string => `mat4(${[0, 16, 32, 48].map((column) => vector(offset + column))})`;

const sampling = `${library}
uniform int mirrorUse;
uniform sampler2D mirrorMap;
uniform vec4 mirrorBlock[${CUniforms.bytes / 16}];
uniform float mirrorLodScale;
uniform vec3 mirrorFog;
varying vec3 vMirrorPosition;

vec3 mirrorPicture(float roughness) {
    if (mirrorLodScale == 0.0) return textureLod(mirrorMap, vec2(0.5), 0.0).rgb;
    MirrorUniforms mirror;
    mirror.texture_matrix = ${matrix(CUniforms.texture_matrix)};
    mirror.unjittered_texture_matrix = ${matrix(CUniforms.unjittered_texture_matrix)};
    mirror.glass_plane = ${vector(CUniforms.glass_plane)};
    mirror.uv_bounds = ${vector(CUniforms.uv_bounds)};
    mirror.texel_size = ${vector(CUniforms.texel_size)};
    vec2 uv = mirror_uv(mirror, vMirrorPosition);
    float blur = roughness * roughness * mirrorLodScale;
    vec3 picture = textureLod(mirrorMap, uv, log2(max(blur, 1.0))).rgb;
    if (blur > 1.0) {
        vec2 reach = vec2(0.6, 0.25) * (blur - 1.0);
        for (int i = 0; i < 4; ++i, reach = vec2(-reach.y, reach.x))
            picture += textureLod(mirrorMap, uv + reach * mirror.texel_size.xy, log2(blur)).rgb;
        picture /= 5.0;
    }
    #ifdef USE_FOG
        #ifdef FOG_EXP2
            float haze = 1.0 - exp(-pow2(fogDensity * vFogDepth));
        #else
            float haze = smoothstep(fogNear, fogFar, vFogDepth);
        #endif
        picture = max(picture - haze * mirrorFog, 0.0) / max(1.0 - haze, 1e-3);
    #endif
    return picture;
}`;

// The pass has the fog of the light's whole path. `mirrorPicture` takes out that of the last leg, since the material
// adds it again. Its blur takes what is reflected to be as far from the glass as the eye is.
function addSampling(shader: WebGLProgramParametersWithUniforms): void {
    if (shader.uniforms.mirrorUse) return;
    Object.assign(shader.uniforms, uniforms);
    shader.vertexShader = `uniform mat4 mirrorWorld;\nvarying vec3 vMirrorPosition;\n${shader.vertexShader}`.replace(
        "#include <project_vertex>",
        "$&\nvMirrorPosition = (mirrorWorld * vec4(transformed, 1.0)).xyz;",
    );
    shader.fragmentShader = shader.fragmentShader
        .replace("#include <clipping_planes_pars_fragment>", `$&\n${sampling}`)
        .replace(
            "#include <lights_fragment_end>",
            `#ifdef STANDARD
            if (mirrorUse == 1) radiance = mirrorPicture(roughnessFactor);
            #endif
            #ifdef USE_CLEARCOAT
            if (mirrorUse == 1) clearcoatRadiance = mirrorPicture(material.clearcoatRoughness);
            #endif
            $&`,
        )
        .replace(
            "#include <opaque_fragment>",
            "if (mirrorUse == 2) outgoingLight = diffuseColor.rgb * mirrorPicture(0.0);\n$&",
        );
}

const patches = new WeakSet<object>();

export function canSample({ type }: Material): boolean {
    return /^Mesh(Standard|Physical|Basic|Lambert|Phong|Toon|Matcap)Material$/.test(type);
}

/** The material stays the user's, with any hook that it has. On other meshes it draws as before. */
export function patch(material: Material): void {
    const { onBeforeCompile, customProgramCacheKey } = material;
    if (patches.has(onBeforeCompile)) return;
    material.onBeforeCompile = (shader, renderer) => {
        onBeforeCompile.call(material, shader, renderer);
        addSampling(shader);
    };
    material.customProgramCacheKey = () => `mirrorcam ${onBeforeCompile} ${customProgramCacheKey.call(material)}`;
    patches.add(material.onBeforeCompile);
    material.needsUpdate = true;
}

export function isRough({ roughness = 0, clearcoatRoughness = 0 }: AnyMaterial): boolean {
    return Math.max(roughness, clearcoatRoughness) > 0.02;
}

/** For the draws that follow, with `world` the mesh's matrix and `origin` the plan's. */
export function placeGlass(world: Matrix4, origin: Vector3, scene: Scene): void {
    uniforms.mirrorWorld.value.makeTranslation(-origin.x, -origin.y, -origin.z).multiply(world);
    if (scene.fog) uniforms.mirrorFog.value.copy(scene.fog.color);
}

/** For the next draw. */
export function bind(renderer: WebGLRenderer, use: Use, texture: Texture | null = null, picture?: PassView): void {
    uniforms.mirrorUse.value = use;
    uniforms.mirrorMap.value = texture;
    uniforms.mirrorLodScale.value = picture?.lodScale ?? 0;
    if (picture) uniforms.mirrorBlock.value = picture.uniforms;
    // three.js uploads a material's uniforms only after a change of material or of program.
    renderer.state.useProgram(null as unknown as WebGLProgram);
}
