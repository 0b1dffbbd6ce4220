float opacity_at(vec2 offset) {
    return picture_at(picture_position() + offset).a;
}

vec4 material(vec4 pixel, vec4 numbers) {
    vec2 straight = vec2(floor(numbers.w + 0.5), 0.0);
    vec2 slanted = vec2(floor(straight.x * 0.7 + 0.5));
    float cover = 0.0;
    for (int turn = 0; turn < 4; turn++) {
        cover = max(cover, max(opacity_at(straight), opacity_at(slanted)));
        straight = vec2(-straight.y, straight.x);
        slanted = vec2(-slanted.y, slanted.x);
    }
    float line = cover * (1.0 - opacity_at(vec2(0.0))) * tint().a;
    return pixel + vec4(numbers.rgb, 1.0) * line;
}
