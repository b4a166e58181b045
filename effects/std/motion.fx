// A float that grows with `time` loses its fine digits, and a picture that adds it to a position
// breaks into blocks. These wrap what has passed before it meets anything small.

/// `x`, for a pattern that moves at `speed`. It stays precise however long it runs.
///
/// The shift wraps round at `period`, which is unseen in anything made of `hash`, noise or `scatter`.
/// So scale a position before you scroll it, not after.
fn scroll(x: float, speed: float, period: float = 4096) -> float {
  let laps = time / period * speed;
  x - (laps - round(laps)) * period
}

/// `p`, for a pattern that moves at `velocity`. It stays precise however long it runs.
fn scroll(p: vec2, velocity: vec2, period: vec2 = vec2(4096)) -> vec2 {
  vec2(scroll(p.x, velocity.x, period.x), scroll(p.y, velocity.y, period.y))
}

/// `p`, for a pattern in space that moves at `velocity`. Moving along z makes a flat slice churn.
fn scroll(p: vec3, velocity: vec3, period: vec3 = vec3(4096)) -> vec3 {
  vec3(scroll(p.xy, velocity.xy, period.xy), scroll(p.z, velocity.z, period.z))
}

/// Runs from 0 to 1 and starts again, `rate` times a second. `phase` is in cycles.
fn cycle(rate: float, phase: float = 0) -> float {
  fract(fract(time * rate) + phase)
}

/// Swings smoothly between -1 and 1, `rate` times a second. `phase` is in cycles.
fn wave(rate: float, phase: float = 0) -> float {
  sin(cycle(rate, phase) * TAU)
}
