/// Half a turn, in radians.
const PI = 3.14159265;

/// A whole turn, in radians.
const TAU = 6.28318531;

/// A straight ramp from 0 at `from` to 1 at `to`, either way round; `step` if they are equal.
fn linearstep(from: float, to: float, x: float) -> float {
  from == to ? step(from, x) : clamp((x - from) / (to - from), 0, 1)
}

/// Carries `x` from one range to another, and stops at the ends.
fn remap(x: float, from: float, to: float, low: float, high: float) -> float {
  mix(low, high, linearstep(from, to, x))
}

/// A smooth bump: 1 at `centre`, and 0 from `width` away on either side.
fn pulse(centre: float, width: float, x: float) -> float {
  smoothstep(width, 0, abs(x - centre))
}
