// Each holds a position and a texel.
attribute vec4 vertex_a;
attribute vec4 vertex_b;
attribute vec4 vertex_c;
attribute vec4 color_a;
attribute vec4 color_b;
attribute vec4 color_c;

void main() {
    vec4 vertex = corner.x * vertex_a + corner.y * vertex_b + corner.z * vertex_c;
    emit(vertex.xy, vertex.zw, corner.x * color_a + corner.y * color_b + corner.z * color_c);
}
