#version 100

// From a shape's space to pixels, and from pixels to clip space (scale, then offset).
uniform vec4 axes;
uniform vec2 translation;
uniform vec4 to_clip;
uniform vec4 tint;
// For each bound texture: the two halves of its id, and its size.
uniform vec4 slots[8];

attribute vec4 source;
attribute vec2 texture_id;

varying vec2 texel;
varying vec4 texel_limits;
varying vec4 color;
varying vec3 slot_and_size;

void emit(vec2 position, vec2 corner_texel, vec4 corner_color) {
    slot_and_size = vec3(-1.0, 1.0, 1.0);
    for (int slot = 0; slot < 8; slot++) {
        if (slots[slot].xy == texture_id) slot_and_size = vec3(float(slot), slots[slot].zw);
    }
    vec2 last = slot_and_size.yz - 0.5;
    vec2 first = clamp(floor(source.xy) + 0.5, vec2(0.5), last);
    texel_limits = vec4(first, clamp(ceil(source.zw) - 0.5, first, last));
    texel = corner_texel;

    vec4 straight = corner_color / 255.0 * tint;
    color = vec4(straight.rgb * straight.a, straight.a);

    vec2 pixel = axes.xy * position.x + axes.zw * position.y + translation;
    // Clip space has y up, and a GPU may give a pixel centre on a level edge to either side. The nudge gives it to the
    // shape below, as the software renderer does.
    pixel.y -= fract(pixel.y) == 0.5 ? 1.0 / 128.0 : 0.0;
    gl_Position = slot_and_size.x < 0.0 ? vec4(0.0) : vec4(pixel * to_clip.xy + to_clip.zw, 0.0, 1.0);
}
