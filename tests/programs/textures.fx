// Lookups that repeat, through a function, in a branch and a loop, and by the texel.
fn twice(image: texture, p: vec2) -> vec4 {
  (sample(image, p) + sample(image, p.yx)) / 2
}

effect Textures {
  param first: texture = white;
  param second: texture = black;

  layer only {
    var color = twice(first, uv * 2 - 0.4) * 0.5 + twice(second, uv) * 0.25;
    for i in 0..clamp(int(uv.x * 3), 0, 2) {
      color += sample(first, uv + 0.3 * i) * 0.1;
    }
    if uv.y > 0.75 {
      color = texel(first, ivec2(pixel) / 4 - ivec2(2, 8)) * 0.8;
      color.b = textureSize(first).x / 32.0;
    }
    vec4(color.rgb * (0.6 + 0.4 * uv.x) + sampleLevel(second, uv, 0).rgb * 0.1, color.a)
  }
}
