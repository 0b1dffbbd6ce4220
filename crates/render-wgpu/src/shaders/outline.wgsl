fn opacity_at(offset: vec2f) -> f32 {
    return picture_at(picture_position() + offset).a;
}

fn material(pixel: vec4f, numbers: vec4f) -> vec4f {
    var straight = vec2f(numbers.w, 0.0);
    var slanted = vec2f(floor(numbers.w * 0.7 + 0.5));
    var cover = 0.0;
    for (var turn = 0; turn < 4; turn++) {
        cover = max(cover, max(opacity_at(straight), opacity_at(slanted)));
        straight = vec2f(-straight.y, straight.x);
        slanted = vec2f(-slanted.y, slanted.x);
    }
    let line = cover * (1.0 - opacity_at(vec2f(0.0))) * tint().a;
    return pixel + vec4f(numbers.rgb, 1.0) * line;
}
