#version 100
#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif

// Whether the filter is nearest, whether the material has a margin, and the extra texture's size.
uniform vec4 k_settings;
uniform sampler2D k_texture0;
uniform sampler2D k_texture1;
uniform sampler2D k_texture2;
uniform sampler2D k_texture3;
uniform sampler2D k_texture4;
uniform sampler2D k_texture5;
uniform sampler2D k_texture6;
uniform sampler2D k_texture7;

// The names that a material has no use for start with `k_`, which leaves it all others.
varying vec4 k_texel_and_pixel;
varying vec4 k_texel_limits;
varying vec4 k_source;
varying vec4 k_tint;
varying vec4 k_numbers;
varying vec3 k_slot_and_size;

// Keeps float error from tipping a place that lies on a texel's border.
const float k_nudge = 1.0 / 512.0;

// Every texture filters smoothly; at a texel's centre that gives the nearest texel.
vec2 k_filtered(vec2 texel) {
    return k_settings.x > 0.5 ? floor(texel + k_nudge) + 0.5 : texel;
}

vec4 k_read(vec2 texel) {
    vec2 at = clamp(k_filtered(texel), k_texel_limits.xy, k_texel_limits.zw) / k_slot_and_size.yz;
    float slot = k_slot_and_size.x;
    if (slot < 0.5) return texture2D(k_texture0, at);
    if (slot < 1.5) return texture2D(k_texture1, at);
    if (slot < 2.5) return texture2D(k_texture2, at);
    if (slot < 3.5) return texture2D(k_texture3, at);
    if (slot < 4.5) return texture2D(k_texture4, at);
    if (slot < 5.5) return texture2D(k_texture5, at);
    if (slot < 6.5) return texture2D(k_texture6, at);
    return texture2D(k_texture7, at);
}

vec4 tint() {
    return k_tint;
}

vec2 target_position() {
    return k_texel_and_pixel.zw;
}

vec2 picture_position() {
    return k_texel_and_pixel.xy - k_source.xy;
}

vec2 picture_size() {
    return k_source.zw - k_source.xy;
}

vec4 picture_at(vec2 position) {
    vec2 inside = step(0.0, position + k_nudge) * (1.0 - step(picture_size(), position + k_nudge));
    return k_read(k_source.xy + position) * inside.x * inside.y;
}

vec2 extra_size() {
    return k_settings.zw;
}

vec4 extra_at(vec2 position) {
    return texture2D(k_texture7, clamp(k_filtered(position), vec2(0.5), extra_size() - 0.5) / extra_size());
}

// The material's source follows this file's.
vec4 material(vec4 pixel, vec4 numbers);

void main() {
    vec4 untinted = k_read(k_texel_and_pixel.xy);
    if (k_settings.y > 0.5) {
        vec2 position = picture_position() + k_nudge;
        if (any(lessThan(position, vec2(0.0))) || any(greaterThanEqual(position, picture_size()))) untinted = vec4(0.0);
    }
    gl_FragColor = material(untinted * k_tint, k_numbers);
}
