fn material(pixel: vec4f, numbers: vec4f) -> vec4f {
    let position = clamp(picture_position() + 1.0 / 512.0, vec2f(0.0), picture_size() - 0.5);
    let own = picture_at(floor(position) + 0.5);
    if own.a == 0.0 {
        return pixel;
    }
    for (var x = 0.5; x < min(extra_size().x, 256.0); x += 1.0) {
        let key = extra_at(vec2f(x, 0.5));
        if all(abs(own - key * own.a) <= vec4f(0.75 / 255.0)) {
            return extra_at(vec2f(x, numbers.x + 0.5)) * own.a * tint();
        }
    }
    return pixel;
}
