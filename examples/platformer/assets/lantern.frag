// Darkens what is far from the hero, and sends a ring outwards when he is hurt.
// The numbers are his place as a share of the screen, the darkness, and a shock that falls from 1 to 0.
vec4 material(vec4 pixel, vec4 numbers) {
    float darkness = numbers.z;
    float shock = numbers.w;
    vec2 size = picture_size();
    vec2 away = picture_position() - numbers.xy * size;
    float reach = length(away / size.y);
    float ring = max(1.0 - abs(reach - (1.0 - shock)) * 12.0, 0.0) * shock;
    vec4 seen = picture_at(picture_position() - away * ring * 0.15);
    float shade = clamp(reach - 0.2, 0.0, 1.0) * darkness;
    vec4 light = mix(vec4(1.0), vec4(0.16, 0.14, 0.36, 1.0), shade);
    return seen * light + vec4(0.25, 0.1, 0.1, 0.0) * ring;
}
