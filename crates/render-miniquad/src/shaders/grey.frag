vec4 material(vec4 pixel, vec4 numbers) {
    float brightness = dot(pixel.rgb, vec3(77.0, 150.0, 29.0) / 256.0);
    return vec4(mix(pixel.rgb, vec3(brightness), clamp(numbers.x, 0.0, 1.0)), pixel.a);
}
