/// Falling snow, in layers that drift at different speeds.
effect Snow {
  /// How far the nearest layer falls each second.
  param fall: float = 0.125 in 0..1;
  param sky: color = #0b1020;

  layer background { sky }

  layer flakes for count, i in [70, 85, 100, 130] {
    let p = (uv + vec2(0, fall * time * 70 / count)) * sqrt(count);
    let flake = scatter(p, reach: 0.12, seed: i);
    let radius = mix(0.06, 0.12, flake.random);
    smoothstep(radius, radius * 0.4, flake.distance)
  }
}
