// A parameter of every kind, read from a function as well as from a layer.
effect Parameters {
  param amount: float = 0.4 in 0..1;
  param stripes: int = 3 in 1..8;
  param mirrored: bool = true;
  param centre: vec2 = vec2(0.25, 0.6);
  param weights: vec3 = vec3(0.9, 0.5, 0.2);
  param corners: vec4 = vec4(0.1, 0.2, 0.3, 0.9);
  param tint: color = #e0a060c0;
  param tiny: float = 1e-7;

  let p = mirrored ? abs(uv - centre) : uv;

  fn bands() -> float {
    var sum = tiny;
    for i in 0..min(stripes, 8) {
      sum += cos(p.x * i * 5) / stripes;
    }
    sum * amount
  }

  layer only {
    vec4(weights * (0.5 + bands()) + corners.xyz * p.y, corners.w) * tint
  }
}
