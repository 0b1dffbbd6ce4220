fn material(pixel: vec4f, numbers: vec4f) -> vec4f {
    return pixel;
}
