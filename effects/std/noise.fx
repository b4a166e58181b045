// Two values of gradient noise at once, one from each word of the hash.
fn gradients(corner: vec2, offset: vec2, seed: int) -> vec2 {
  let bits = hashBits(corner, seed);
  (vec2(bits >> 6) - 31.5) * offset.x + (vec2(bits & 63) - 31.5) * offset.y
}

/// Two unrelated values of `noise`, for little more than the cost of one.
fn noise2(p: vec2, seed: int = 0, period: vec2 = vec2(0)) -> vec2 {
  var low = floor(p);
  var high = low + 1;
  let f = p - low;
  if period.x > 0 && period.y > 0 {
    low = mod(low + 0.5, period);
    high = mod(high + 0.5, period);
  }
  let ease = f * f * f * (f * (f * 6 - 15) + 10);
  let bottomLeft = gradients(low, f, seed);
  let bottomRight = gradients(vec2(high.x, low.y), f - vec2(1, 0), seed);
  let topLeft = gradients(vec2(low.x, high.y), f - vec2(0, 1), seed);
  let topRight = gradients(high, f - 1, seed);
  mix(mix(bottomLeft, bottomRight, ease.x), mix(topLeft, topRight, ease.x), ease.y) / 63 + 0.5
}

/// Smooth gradient noise in 0..1, with about one feature a unit.
///
/// With a `period` of whole numbers it tiles: `noise(uv * 8, period: vec2(8))`.
fn noise(p: vec2, seed: int = 0, period: vec2 = vec2(0)) -> float {
  noise2(p, seed, period).x
}

/// Two unrelated values of `fbm`, such as for bending a position.
fn fbm2(p: vec2, octaves: int = 5, seed: int = 0, period: vec2 = vec2(0)) -> vec2 {
  var sum = vec2(0);
  var total = 0;
  var scale = 1;
  for octave in 0..clamp(octaves, 1, 12) {
    // Shifted, so that the octaves' lattices, where each is exactly 0.5, do not line up.
    let at = p * scale + vec2(0.37, 0.61) * octave;
    sum += noise2(at, seed + octave * 211, period * scale) / scale;
    total += 1 / scale;
    scale *= 2;
  }
  sum / total
}

/// Noise with finer and fainter copies of itself added, in 0..1. Up to 12 octaves.
fn fbm(p: vec2, octaves: int = 5, seed: int = 0, period: vec2 = vec2(0)) -> float {
  fbm2(p, octaves, seed, period).x
}
