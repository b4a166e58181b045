/// The pixel's place from the middle of the picture, in heights of it, so that circles stay round.
fn centered() -> vec2 {
  (uv - 0.5) * vec2(resolution.x / resolution.y, 1)
}

/// `p` turned anticlockwise about the origin, by an angle in radians.
fn rotate(p: vec2, angle: float) -> vec2 {
  p * cos(angle) + vec2(-p.y, p.x) * sin(angle)
}

/// `p` turned about an `axis` through the origin. About z, it turns x towards y.
fn rotate(p: vec3, axis: vec3, angle: float) -> vec3 {
  let unit = normalize(axis);
  mix(unit * dot(unit, p), p, cos(angle)) + cross(unit, p) * sin(angle)
}

/// Runs from 0 up to 1 and back down, for ever.
fn mirror(x: float) -> float {
  1 - abs(mod(x, 2) - 1)
}

/// Repeats the square 0..1, flipping every other copy so that the edges meet.
fn mirror(p: vec2) -> vec2 {
  1 - abs(mod(p, 2) - 1)
}

/// The angle of `p` from the x axis in turns, -0.5..0.5, and its distance from the origin.
fn toPolar(p: vec2) -> vec2 {
  vec2(atan(p.y, p.x) / TAU, length(p))
}

/// The point at an angle in turns and a distance: the inverse of `toPolar`.
fn fromPolar(polar: vec2) -> vec2 {
  vec2(cos(polar.x * TAU), sin(polar.x * TAU)) * polar.y
}

/// Folds the plane into `count` mirrored wedges. The result lies just to the right of the y axis.
fn kaleidoscope(p: vec2, count: float) -> vec2 {
  let polar = toPolar(p.yx);
  fromPolar(vec2(mirror(polar.x * count * 2) / (count * 2), polar.y)).yx
}
