// Cubing shuffles the numbers below this prime, and floats can do it exactly.
const float PRIME = 251.0;

float wrap(float number) {
    return number - floor((number + 0.5) / PRIME) * PRIME;
}

float shuffle(float number) {
    float wrapped = wrap(number);
    return wrap(wrap(wrapped * wrapped) * wrapped);
}

vec4 material(vec4 pixel, vec4 numbers) {
    vec2 position = min(picture_position() + 1.0 / 512.0, picture_size() - 0.5);
    vec2 block = max(floor(position / max(numbers.y, 1.0)), 0.0);
    float turn = shuffle(shuffle(shuffle(block.x + 37.0) + block.y) + block.x);
    return turn + 0.25 < numbers.x * PRIME ? vec4(0.0) : pixel;
}
