// Sways the rows of the picture. The numbers are the time, and the sway in texels.
vec4 material(vec4 pixel, vec4 numbers) {
    vec2 at = picture_position();
    at.x += sin(at.y * 0.05 + numbers.x * 4.0) * numbers.y;
    return picture_at(at) * tint();
}
