// NVIDIA's compiler takes `min(max(x, 0), high)` for 0 where `high` is a negative constant.
effect CrossedClamp {
  param limit: float = -0.75;

  layer only {
    vec3(1 + clamp(pixel.y, 0, -0.25), 1 + clamp(pixel.x, 0, limit), uv.x)
  }
}
