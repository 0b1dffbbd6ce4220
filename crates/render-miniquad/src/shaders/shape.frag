#version 100
#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif

uniform float nearest;
uniform vec4 material_numbers;
uniform sampler2D texture0;
uniform sampler2D texture1;
uniform sampler2D texture2;
uniform sampler2D texture3;
uniform sampler2D texture4;
uniform sampler2D texture5;
uniform sampler2D texture6;
uniform sampler2D texture7;

varying vec2 texel;
varying vec4 texel_limits;
varying vec4 color;
varying vec3 slot_and_size;

// The material's source follows this file's.
vec4 material(vec4 pixel, vec4 numbers);

vec4 read(float slot, vec2 at) {
    if (slot < 0.5) return texture2D(texture0, at);
    if (slot < 1.5) return texture2D(texture1, at);
    if (slot < 2.5) return texture2D(texture2, at);
    if (slot < 3.5) return texture2D(texture3, at);
    if (slot < 4.5) return texture2D(texture4, at);
    if (slot < 5.5) return texture2D(texture5, at);
    if (slot < 6.5) return texture2D(texture6, at);
    return texture2D(texture7, at);
}

void main() {
    // Every texture filters smoothly; at a texel's centre that gives the nearest texel.
    vec2 at = nearest > 0.5 ? floor(texel + 1.0 / 512.0) + 0.5 : texel;
    vec4 tinted = color * read(slot_and_size.x, clamp(at, texel_limits.xy, texel_limits.zw) / slot_and_size.yz);
    gl_FragColor = material(tinted, material_numbers);
}
