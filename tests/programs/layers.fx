// Layers of each type over a picture that is not opaque, with `opacity`, `for` and `below`.
effect Layers {
  layer mask { uv.x * 1.4 - 0.2 }

  layer wash opacity uv.y { vec3(0.9, 0.3, 0.1) }

  layer bars blend multiply opacity 0.8 - 0.2 * i for x, i in [0.2, 0.5, 0.7] {
    vec4(x, 1 - x, 0.5, smoothstep(0.12, 0.02, abs(uv.x - x)))
  }

  let before = below;

  layer bright blend add opacity 0.5 for k in 1..3 {
    vec3(0, 0, k * 1.5) * smoothstep(0.4, 0, distance(uv, vec2(0.3 * k, 0.6)))
  }

  // Blue went past 1 above, and that must not be lost.
  layer dimmed opacity 0.7 * below.a { below.rgb * vec3(1, 1, 0.3) + before.grb * 0.1 }
}
