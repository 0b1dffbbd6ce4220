// The names that a material has no use for start with `k_`, which leaves it all others.

struct k_Call {
    // From a shape's space to pixels.
    axes: vec4f,
    translation: vec2f,
    target_size: vec2f,
    tint: vec4f,
    numbers: vec4f,
    is_nearest: u32,
    has_margin: u32,
    writes_linear_light: u32,
    slots: array<k_Slot, 8>,
}

struct k_Slot {
    // It is zero if the texture is gone.
    @align(16) size: vec2f,
    id: u32,
    reads_linear_light: u32,
}

@group(0) @binding(0) var<uniform> k_call: k_Call;
@group(0) @binding(1) var k_sampler: sampler;
@group(1) @binding(0) var k_texture0: texture_2d<f32>;
@group(1) @binding(1) var k_texture1: texture_2d<f32>;
@group(1) @binding(2) var k_texture2: texture_2d<f32>;
@group(1) @binding(3) var k_texture3: texture_2d<f32>;
@group(1) @binding(4) var k_texture4: texture_2d<f32>;
@group(1) @binding(5) var k_texture5: texture_2d<f32>;
@group(1) @binding(6) var k_texture6: texture_2d<f32>;
@group(1) @binding(7) var k_texture7: texture_2d<f32>;

struct k_Fragment {
    @builtin(position) position: vec4f,
    @location(0) texel: vec2f,
    @location(1) tint: vec4f,
    @location(2) @interpolate(flat, either) texel_limits: vec4f,
    @location(3) @interpolate(flat, either) source: vec4f,
    @location(4) @interpolate(flat, either) numbers: vec4f,
    @location(5) @interpolate(flat, either) slot: u32,
}

fn k_emit(position: vec2f, texel: vec2f, color: vec4f, source: vec4f, texture: u32, numbers: vec4f) -> k_Fragment {
    var slot = 0u;
    while slot < 7u && k_call.slots[slot].id != texture {
        slot++;
    }
    let size = k_call.slots[slot].size;
    let last = size - 0.5;
    let first = clamp(floor(source.xy) + 0.5, vec2f(0.5), last);
    let limits = vec4f(first, clamp(ceil(source.zw) - 0.5, first, last));

    let straight = color * k_call.tint;
    let pixel = k_call.axes.xy * position.x + k_call.axes.zw * position.y + k_call.translation;
    let clip = vec4f((2.0 * pixel / k_call.target_size - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0);
    // A shape whose texture is gone shrinks to a point.
    let shown = select(vec4f(0.0, 0.0, 0.0, 1.0), clip, size.x > 0.0);
    return k_Fragment(shown, texel, vec4f(straight.rgb * straight.a, straight.a), limits, source, numbers, slot);
}

// A quad is a strip of its top right, top left, bottom right and bottom left corners. So its two triangles meet
// on the same diagonal as in the other renderers.
@vertex
fn k_quad(
    @builtin(vertex_index) index: u32,
    @location(0) top_corners: vec4f,
    @location(1) bottom_corners: vec4f,
    @location(2) source: vec4f,
    @location(3) color: vec4f,
    @location(4) texture: u32,
) -> k_Fragment {
    let is_right = index % 2u == 0u;
    let is_bottom = index >= 2u;
    let edge = select(top_corners, bottom_corners.zwxy, is_bottom);
    let texel = select(source.xy, source.zw, vec2(is_right, is_bottom));
    return k_emit(select(edge.xy, edge.zw, is_right), texel, color, source, texture, k_call.numbers);
}

@vertex
fn k_triangle(
    @location(0) position_and_texel: vec4f,
    @location(1) color: vec4f,
    @location(2) source: vec4f,
    @location(3) texture: u32,
    @location(4) numbers: vec4f,
) -> k_Fragment {
    return k_emit(position_and_texel.xy, position_and_texel.zw, color, source, texture, numbers);
}

var<private> k_here: k_Fragment;

// Keeps float error from tipping a place that lies on a texel's border.
const k_nudge = 1.0 / 512.0;

// The two directions of sRGB's curve, for premultiplied colours.
fn k_to_linear_light(color: vec4f) -> vec4f {
    let scale = select(1.0, color.a, color.a > 0.0);
    let srgb = max(color.rgb / scale, vec3f(0.0));
    return vec4f(select(pow((srgb + 0.055) / 1.055, vec3f(2.4)), srgb / 12.92, srgb < vec3f(0.04045)) * scale, color.a);
}

fn k_to_srgb(color: vec4f) -> vec4f {
    let scale = select(1.0, color.a, color.a > 0.0);
    let light = max(color.rgb / scale, vec3f(0.0));
    return vec4f(select(1.055 * pow(light, vec3f(1.0 / 2.4)) - 0.055, light * 12.92, light < vec3f(0.0031308)) * scale, color.a);
}

fn k_read(slot: u32, texel: vec2f, limits: vec4f) -> vec4f {
    // Every texture filters smoothly; at a texel's centre that gives the nearest texel.
    let filtered = select(texel, floor(texel + k_nudge) + 0.5, k_call.is_nearest == 1u);
    let at = clamp(filtered, limits.xy, limits.zw) / max(k_call.slots[slot].size, vec2f(1.0));
    var color: vec4f;
    switch slot {
        case 0u: { color = textureSampleLevel(k_texture0, k_sampler, at, 0.0); }
        case 1u: { color = textureSampleLevel(k_texture1, k_sampler, at, 0.0); }
        case 2u: { color = textureSampleLevel(k_texture2, k_sampler, at, 0.0); }
        case 3u: { color = textureSampleLevel(k_texture3, k_sampler, at, 0.0); }
        case 4u: { color = textureSampleLevel(k_texture4, k_sampler, at, 0.0); }
        case 5u: { color = textureSampleLevel(k_texture5, k_sampler, at, 0.0); }
        case 6u: { color = textureSampleLevel(k_texture6, k_sampler, at, 0.0); }
        default: { color = textureSampleLevel(k_texture7, k_sampler, at, 0.0); }
    }
    if k_call.slots[slot].reads_linear_light == 1u {
        return k_to_srgb(color);
    }
    return color;
}

fn k_is_inside(position: vec2f) -> bool {
    return all(position + k_nudge >= vec2f(0.0)) && all(position + k_nudge < picture_size());
}

fn tint() -> vec4f {
    return k_here.tint;
}

fn target_position() -> vec2f {
    return k_here.position.xy;
}

fn picture_position() -> vec2f {
    return k_here.texel - k_here.source.xy;
}

fn picture_size() -> vec2f {
    return k_here.source.zw - k_here.source.xy;
}

fn picture_at(position: vec2f) -> vec4f {
    return k_read(k_here.slot, k_here.source.xy + position, k_here.texel_limits) * f32(k_is_inside(position));
}

fn extra_size() -> vec2f {
    return max(k_call.slots[7].size, vec2f(1.0));
}

fn extra_at(position: vec2f) -> vec4f {
    return k_read(7u, position, vec4f(vec2f(0.5), extra_size() - 0.5));
}

@fragment
fn k_fragment(here: k_Fragment) -> @location(0) vec4f {
    k_here = here;
    var untinted = k_read(here.slot, here.texel, here.texel_limits);
    if k_call.has_margin == 1u && !k_is_inside(picture_position()) {
        untinted = vec4f(0.0);
    }
    let color = material(untinted * here.tint, here.numbers);
    if k_call.writes_linear_light == 1u {
        return k_to_linear_light(color);
    }
    return color;
}

// The material's source follows this file's.
