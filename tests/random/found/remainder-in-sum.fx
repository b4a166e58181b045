// A remainder on floats is a difference, whose terms a driver mixes with those of the sum.
effect Found {
  layer only {
    let x = clamp(int(pixel.x), 0, 7);
    let y = clamp(int(pixel.y), 0, 7);
    let z = clamp(int(pixel.x * pixel.y / 8), 0, 7);
    let v = (11362 - y * 562795) % 1024 + (y * 403169 % 7 - (4101 - z * 2030321) - z * 6667);
    vec3(v & 3, (v >> 2) & 3, (v >> 20) & 3) / 3
  }
}
