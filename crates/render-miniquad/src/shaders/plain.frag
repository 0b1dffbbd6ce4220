vec4 material(vec4 pixel, vec4 numbers) {
    return pixel;
}
