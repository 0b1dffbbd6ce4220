vec4 material(vec4 pixel, vec4 numbers) {
    return mix(pixel, vec4(numbers.rgb, 1.0) * pixel.a, clamp(numbers.w, 0.0, 1.0));
}
