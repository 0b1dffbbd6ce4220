uniform vec4 material_numbers;

// Marks which of the quad's corners this vertex is.
attribute vec4 corner;
attribute vec4 top_corners;
attribute vec4 bottom_corners;
attribute vec4 quad_color;

void main() {
    vec2 position = corner.x * top_corners.xy + corner.y * top_corners.zw
        + corner.z * bottom_corners.xy + corner.w * bottom_corners.zw;
    vec2 far = vec2(corner.y + corner.z, corner.z + corner.w);
    emit(position, source.xy * (1.0 - far) + source.zw * far, quad_color, material_numbers);
}
