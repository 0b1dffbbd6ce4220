vec4 material(vec4 pixel, vec4 numbers) {
    vec2 position = clamp(picture_position() + 1.0 / 512.0, vec2(0.0), picture_size() - 0.5);
    vec4 own = picture_at(floor(position) + 0.5);
    if (own.a == 0.0) return pixel;
    for (int column = 0; column < 256; column++) {
        float x = float(column) + 0.5;
        if (x > extra_size().x) break;
        vec4 key = extra_at(vec2(x, 0.5));
        if (all(lessThanEqual(abs(own - key * own.a), vec4(0.75 / 255.0)))) {
            return extra_at(vec2(x, numbers.x + 0.5)) * own.a * tint();
        }
    }
    return pixel;
}
