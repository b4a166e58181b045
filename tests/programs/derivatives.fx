// Derivatives are a pixel apart, and `dFdy` is positive upwards.
fn slope(x: float) -> vec2 {
  vec2(dFdx(x), dFdy(x))
}

effect Derivatives {
  layer only {
    let plane = pixel.x * 0.3 - pixel.y * 0.2;
    let width = fwidth(vec2(plane, uv.y * resolution.y));
    vec3(0.5 + slope(plane) * uv, width.x * uv.x + width.y * 0.25 + dFdx(time))
  }
}
