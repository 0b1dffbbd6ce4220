// Cubing shuffles the numbers below this prime.
const PRIME = 251u;

fn shuffle(number: u32) -> u32 {
    let wrapped = number % PRIME;
    return wrapped * wrapped * wrapped % PRIME;
}

fn material(pixel: vec4f, numbers: vec4f) -> vec4f {
    let position = min(picture_position() + 1.0 / 512.0, picture_size() - 0.5);
    let block = vec2u(position / max(numbers.y, 1.0));
    let turn = shuffle(shuffle(shuffle(block.x + 37u) + block.y) + block.x);
    return select(pixel, vec4f(0.0), f32(turn) + 0.25 < numbers.x * f32(PRIME));
}
