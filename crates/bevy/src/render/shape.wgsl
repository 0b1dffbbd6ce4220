#import bevy_sprite::{mesh2d_functions, mesh2d_view_bindings::view}
#ifdef TONEMAP_IN_SHADER
#import bevy_core_pipeline::tonemapping
#endif
#ifdef SRGB_OUTPUT
#import bevy_render::color_operations::linear_to_srgb
#endif
#ifdef OKLAB_OUTPUT
#import bevy_render::color_operations::linear_rgb_to_oklab
#endif

struct Material {
    tint: vec4<f32>,
    flash: vec4<f32>,
    grey: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> material: Material;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var picture: texture_2d<f32>;

struct Vertex {
    @builtin(instance_index) instance: u32,
    @location(0) position: vec3<f32>,
    @location(1) texel: vec2<f32>,
    @location(2) color: vec4<f32>,
    @location(3) source: vec4<f32>,
}

struct Fragment {
    @builtin(position) position: vec4<f32>,
    @location(0) texel: vec2<f32>,
    @location(1) color: vec4<f32>,
    // The first and the last texel that may be read, so that no neighbour in a sheet bleeds in.
    @location(2) @interpolate(flat) limits: vec4<i32>,
}

@vertex
fn vertex(in: Vertex) -> Fragment {
    var out: Fragment;
#ifdef ON_VIEWPORT
    // These are pixels with y up from the viewport's top left. A depth of 1 is the nearest.
    out.position = vec4(2.0 * in.position.xy / view.viewport.zw + vec2(-1.0, 1.0), 1.0, 1.0);
#else
    let to_world = mesh2d_functions::get_world_from_local(in.instance);
    out.position = mesh2d_functions::mesh2d_position_local_to_clip(to_world, vec4(in.position, 1.0));
#endif
    out.texel = in.texel;
    out.color = in.color;
    let first = floor(in.source.xy);
    out.limits = vec4<i32>(vec4(first, max(ceil(in.source.zw) - 1.0, first)));
    return out;
}

fn premultiplied_texel(at: vec2<i32>, limits: vec4<i32>) -> vec4<f32> {
    let last = vec2<i32>(textureDimensions(picture)) - 1;
    let inside = clamp(clamp(at, limits.xy, limits.zw), vec2(0), last);
    let color = textureLoad(picture, inside, 0);
    return vec4(color.rgb * color.a, color.a);
}

fn filtered(texel: vec2<f32>, limits: vec4<i32>) -> vec4<f32> {
#ifdef SMOOTH
    let corner = vec2<i32>(floor(texel - 0.5));
    let share = fract(texel - 0.5);
    let upper = mix(premultiplied_texel(corner, limits), premultiplied_texel(corner + vec2(1, 0), limits), share.x);
    let lower = mix(premultiplied_texel(corner + vec2(0, 1), limits), premultiplied_texel(corner + 1, limits), share.x);
    return mix(upper, lower, share.y);
#else
    // The nudge keeps float error from tipping a place that lies on a texel's border.
    return premultiplied_texel(vec2<i32>(floor(texel + 1.0 / 512.0)), limits);
#endif
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let read = filtered(in.texel, in.limits);
    let tinted = vec4(read.rgb / max(read.a, 1e-6), read.a) * in.color * material.tint;
    let brightness = dot(tinted.rgb, vec3(0.3, 0.59, 0.11));
    var color = mix(tinted.rgb, vec3(brightness), saturate(material.grey));
    color = mix(color, material.flash.rgb, saturate(material.flash.a));

#ifdef TONEMAP_IN_SHADER
#ifndef ON_VIEWPORT
    color = tonemapping::tone_mapping(vec4(color, 1.0), view.color_grading).rgb;
#endif
#endif
#ifdef SRGB_OUTPUT
    color = linear_to_srgb(color);
#endif
#ifdef OKLAB_OUTPUT
    color = linear_rgb_to_oklab(color);
#endif
    return vec4(color * tinted.a, tinted.a);
}
