fn material(pixel: vec4f, numbers: vec4f) -> vec4f {
    let brightness = dot(pixel.rgb, vec3f(77.0, 150.0, 29.0) / 256.0);
    return vec4f(mix(pixel.rgb, vec3f(brightness), saturate(numbers.x)), pixel.a);
}
