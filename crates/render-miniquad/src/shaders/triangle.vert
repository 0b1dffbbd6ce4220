// A position and a texel.
attribute vec4 vertex;
attribute vec4 vertex_color;
attribute vec4 vertex_numbers;

void main() {
    emit(vertex.xy, vertex.zw, vertex_color, vertex_numbers);
}
