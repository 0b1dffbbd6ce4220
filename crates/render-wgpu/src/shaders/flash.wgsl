fn material(pixel: vec4f, numbers: vec4f) -> vec4f {
    return mix(pixel, vec4f(numbers.rgb, 1.0) * pixel.a, saturate(numbers.w));
}
