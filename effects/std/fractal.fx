// Sums of noise at doubling frequencies. Each octave is shifted, so that the lattices, where the
// noise is exactly 0.5, do not line up. Sums are scaled to keep the contrast of one octave.

const OCTAVE_SHIFT = vec3(0.37, 0.61, 0.23);

// The octaves of noise added up, about zero; or, if `folded`, their magnitudes averaged.
fn octavesOf(p: vec2, count: int, seed: int, period: vec2, gain: float, folded: bool) -> float {
  var sum = 0;
  var total = 0;
  var scale = 1;
  var weight = 1;
  for octave in 0..clamp(count, 1, 12) {
    let at = p * scale + OCTAVE_SHIFT.xy * octave;
    let value = signedNoise(at, seed + octave * 211, period == vec2(0) ? period : period * scale);
    sum += (folded ? abs(value) : value) * weight;
    total += folded ? weight : weight * weight;
    scale *= 2;
    weight *= gain;
  }
  sum / (folded ? total : sqrt(total))
}

fn octavesOf(p: vec3, count: int, seed: int, period: vec3, gain: float, folded: bool) -> float {
  var sum = 0;
  var total = 0;
  var scale = 1;
  var weight = 1;
  for octave in 0..clamp(count, 1, 12) {
    let at = p * scale + OCTAVE_SHIFT * octave;
    let value = signedNoise(at, seed + octave * 211, period == vec3(0) ? period : period * scale);
    sum += (folded ? abs(value) : value) * weight;
    total += folded ? weight : weight * weight;
    scale *= 2;
    weight *= gain;
  }
  sum / (folded ? total : sqrt(total))
}

/// Noise with finer and fainter copies of itself added, in 0..1.
///
/// There are up to 12 `octaves`. Each is twice as fine as the last, and `gain` times as strong.
fn fbm(
  p: vec2,
  octaves: int = 5,
  seed: int = 0,
  period: vec2 = vec2(0),
  gain: float = 0.5,
) -> float {
  clamp(octavesOf(p, octaves, seed, period, gain, false) + 0.5, 0, 1)
}

/// `fbm` in space, in 0..1.
fn fbm(
  p: vec3,
  octaves: int = 5,
  seed: int = 0,
  period: vec3 = vec3(0),
  gain: float = 0.5,
) -> float {
  clamp(octavesOf(p, octaves, seed, period, gain, false) + 0.5, 0, 1)
}

/// Two unrelated values of `fbm`, such as for bending a position.
fn fbm2(
  p: vec2,
  octaves: int = 5,
  seed: int = 0,
  period: vec2 = vec2(0),
  gain: float = 0.5,
) -> vec2 {
  var sum = vec2(0);
  var total = 0;
  var scale = 1;
  var weight = 1;
  for octave in 0..clamp(octaves, 1, 12) {
    let at = p * scale + OCTAVE_SHIFT.xy * octave;
    sum +=
      signedNoise2(at, seed + octave * 211, period == vec2(0) ? period : period * scale) * weight;
    total += weight * weight;
    scale *= 2;
    weight *= gain;
  }
  clamp(sum / sqrt(total) + 0.5, 0, 1)
}

/// Billows with sharp creases between them, in 0..1. It takes what `fbm` takes.
fn turbulence(
  p: vec2,
  octaves: int = 5,
  seed: int = 0,
  period: vec2 = vec2(0),
  gain: float = 0.5,
) -> float {
  clamp(octavesOf(p, octaves, seed, period, gain, true) * 3, 0, 1)
}

/// `turbulence` in space, in 0..1.
fn turbulence(
  p: vec3,
  octaves: int = 5,
  seed: int = 0,
  period: vec3 = vec3(0),
  gain: float = 0.5,
) -> float {
  clamp(octavesOf(p, octaves, seed, period, gain, true) * 3, 0, 1)
}

/// Sharp crests with wide valleys, in 0..1: mountains and veins. It takes what `fbm` takes.
fn ridged(
  p: vec2,
  octaves: int = 5,
  seed: int = 0,
  period: vec2 = vec2(0),
  gain: float = 0.5,
) -> float {
  pow(1 - turbulence(p, octaves, seed, period, gain), 2)
}

/// `ridged` in space, in 0..1.
fn ridged(
  p: vec3,
  octaves: int = 5,
  seed: int = 0,
  period: vec3 = vec3(0),
  gain: float = 0.5,
) -> float {
  pow(1 - turbulence(p, octaves, seed, period, gain), 2)
}

/// A position pushed about by noise, by at most `amount` along each axis: `fbm(warp(p, 2))`.
fn warp(p: vec2, amount: float, octaves: int = 3, seed: int = 0, period: vec2 = vec2(0)) -> vec2 {
  p + (fbm2(p, octaves, seed + 1723, period) * 2 - 1) * amount
}

/// A position in space pushed about by one octave of noise, by at most `amount` along each axis.
fn warp(p: vec3, amount: float, seed: int = 0, period: vec3 = vec3(0)) -> vec3 {
  p + (noise3(p, seed + 1723, period) * 2 - 1) * amount
}
