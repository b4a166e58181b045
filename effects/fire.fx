effect Fire {
  param sprite: texture = white;
  param base: color = #ff2a00;
  param glow: color = #ffd000;
  param distortion: float = 0.3 in 0..1;

  layer flame {
    let p = uv + (fbm2(uv * 3 - vec2(0, time), octaves: 5) * 2 - 1) * distortion;
    let disc = smoothstep(0.5, 0, distance(p, vec2(0.5)));
    let c = sample(sprite, p) * vec4(1, 1, 1, disc) * base * vertexColor;
    vec4(c.rgb + glow.rgb * c.a, c.a)
  }
}
