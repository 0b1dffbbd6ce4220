// A position and a texel.
attribute vec4 vertex;
attribute vec4 vertex_color;

void main() {
    emit(vertex.xy, vertex.zw, vertex_color);
}
