// Each takes a time in 0..1, to which it is held, and goes from 0 to 1.

/// Starts slowly. A higher `power` starts more slowly still.
fn easeIn(t: float, power: float = 2) -> float {
  pow(clamp(t, 0, 1), power)
}

/// Ends slowly.
fn easeOut(t: float, power: float = 2) -> float {
  1 - easeIn(1 - t, power)
}

/// Starts and ends slowly.
fn easeInOut(t: float, power: float = 2) -> float {
  let half = easeIn(1 - abs(2 * t - 1), power) / 2;
  t < 0.5 ? half : 1 - half
}

/// Starts and ends slowly, as a pendulum does.
fn easeSine(t: float) -> float {
  0.5 - cos(clamp(t, 0, 1) * PI) / 2
}

/// Goes past the end and comes back. The default `overshoot` goes a tenth too far.
fn easeBack(t: float, overshoot: float = 1.70158) -> float {
  let left = 1 - clamp(t, 0, 1);
  1 + left * left * (overshoot - (overshoot + 1) * left)
}

/// Springs past the end, and swings about it `swings` times as it settles.
fn easeElastic(t: float, swings: float = 3) -> float {
  let held = clamp(t, 0, 1);
  1 - pow(1 - held, 4) * cos(held * swings * TAU)
}

/// Drops to the end and bounces three times, each a quarter as high as the last.
fn easeBounce(t: float) -> float {
  let arcs = clamp(t, 0, 1) * 2.75 - vec4(0, 1.5, 2.25, 2.625);
  let heights = arcs * arcs + vec4(0, 0.75, 0.9375, 0.984375);
  min(min(heights.x, heights.y), min(heights.z, heights.w))
}
