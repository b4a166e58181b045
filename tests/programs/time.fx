// The inputs of an effect: the origin is bottom left, and pixels have their centres at halves.
effect Inputs {
  layer only {
    let wave = 0.5 + 0.5 * sin(uv.y * 6 + time);
    vec3(uv.y * vertexColor.r, fract(pixel.x) * wave, resolution.x / resolution.y * uv.x / 2) +
      vec3(mouse, 0)
  }
}
