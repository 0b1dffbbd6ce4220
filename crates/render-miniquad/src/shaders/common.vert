#version 100

// From a shape's space to pixels, and from pixels to clip space (scale, then offset).
uniform vec4 axes;
uniform vec2 translation;
uniform vec4 to_clip;
uniform vec4 call_tint;
// For each bound texture: the two halves of its id, and its size.
uniform vec4 slots[8];

attribute vec4 source;
attribute vec2 texture_id;

varying vec4 k_texel_and_pixel;
varying vec4 k_texel_limits;
varying vec4 k_source;
varying vec4 k_tint;
varying vec4 k_numbers;
varying vec3 k_slot_and_size;

void emit(vec2 position, vec2 texel, vec4 color, vec4 numbers) {
    vec3 slot_and_size = vec3(-1.0, 1.0, 1.0);
    for (int slot = 7; slot >= 0; slot--) {
        if (slots[slot].xy == texture_id) slot_and_size = vec3(float(slot), slots[slot].zw);
    }
    k_slot_and_size = slot_and_size;
    vec2 last = slot_and_size.yz - 0.5;
    vec2 first = clamp(floor(source.xy) + 0.5, vec2(0.5), last);
    k_texel_limits = vec4(first, clamp(ceil(source.zw) - 0.5, first, last));
    k_source = source;
    k_numbers = numbers;

    vec4 straight = color / 255.0 * call_tint;
    k_tint = vec4(straight.rgb * straight.a, straight.a);

    vec2 pixel = axes.xy * position.x + axes.zw * position.y + translation;
    k_texel_and_pixel = vec4(texel, pixel);
    // Clip space has y up, and a GPU may give a pixel centre on a level edge to either side. The nudge gives it to the
    // shape below, as the software renderer does.
    pixel.y -= fract(pixel.y) == 0.5 ? 1.0 / 128.0 : 0.0;
    gl_Position = slot_and_size.x < 0.0 ? vec4(0.0) : vec4(pixel * to_clip.xy + to_clip.zw, 0.0, 1.0);
}
