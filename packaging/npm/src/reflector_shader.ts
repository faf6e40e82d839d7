// Programs patch the shader of three.js's Reflector by its names, so this one has the same names and the same look.
export const vertexShader = `
#include <common>
#include <logdepthbuf_pars_vertex>
uniform mat4 textureMatrix;
varying vec4 vUv;

void main() {
    vUv = textureMatrix * vec4( position, 1.0 );
    gl_Position = projectionMatrix * modelViewMatrix * vec4( position, 1.0 );
    #include <logdepthbuf_vertex>
}`;

export const fragmentShader = `
#include <logdepthbuf_pars_fragment>
uniform sampler2D tDiffuse;
uniform vec3 color;
varying vec4 vUv;

vec3 blendOverlay( vec3 base, vec3 blend ) {
    vec3 multiplied = 2.0 * base * blend;
    vec3 screened = 2.0 * ( base + blend ) - multiplied - 1.0;
    return mix( screened, multiplied, lessThan( base, vec3( 0.5 ) ) );
}

void main() {
    #include <logdepthbuf_fragment>
    vec4 base = texture2DProj( tDiffuse, vUv );
    gl_FragColor = vec4( blendOverlay( base.rgb, color ), 1.0 );
    #include <tonemapping_fragment>
    #include <colorspace_fragment>
}`;
