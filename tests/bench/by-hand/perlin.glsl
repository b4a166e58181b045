// What fire and smoke share: two sums of five octaves of tiling Perlin noise, on the usual sine hash.

#ifdef SPANGLE_UNIFORMS
#define SPRITE(p) texture(u_sprite, p)
#else
#define SPRITE(p) u_sprite
#endif

vec2 gradient(vec2 corner) {
    vec2 angles = vec2(dot(corner, vec2(127.1, 311.7)), dot(corner, vec2(269.5, 183.3)));
    return fract(sin(angles) * 43758.5453) * 2.0 - 1.0;
}

float perlin(vec2 p, vec2 period) {
    vec2 low = mod(floor(p), period), high = mod(floor(p) + 1.0, period);
    vec2 f = fract(p);
    vec2 ease = f * f * f * (f * (f * 6.0 - 15.0) + 10.0);
    float a = dot(gradient(low), f);
    float b = dot(gradient(vec2(high.x, low.y)), f - vec2(1.0, 0.0));
    float c = dot(gradient(vec2(low.x, high.y)), f - vec2(0.0, 1.0));
    float d = dot(gradient(high), f - 1.0);
    return mix(mix(a, b, ease.x), mix(c, d, ease.x), ease.y);
}

float octaves(vec2 p, vec2 period, float gain) {
    float sum = 0.0, weight = 1.0;
    for (int i = 0; i < 5; i++) {
        sum += perlin(p, period) * weight;
        p *= 2.0;
        period *= 2.0;
        weight *= gain;
    }
    return sum;
}

vec2 distortion(vec2 p, float gain) {
    vec2 period = max(floor(u_size + 0.5), 1.0);
    p = (p - u_speed * u_time) * u_tiling + u_offset;
    return vec2(octaves(p, period, gain), octaves(p + vec2(17.3, 5.7), period, gain)) * 1.25;
}
