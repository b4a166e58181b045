// Each step fits a float, but a driver may leave the constant until last.
effect Found {
  layer only {
    let x = clamp(int(pixel.x), 0, 7);
    let y = clamp(int(pixel.y), 0, 7);
    let z = clamp(int(pixel.x * pixel.y / 8), 0, 7);
    let v = x * 2000001 - 14000000 + y * 2000003 + z * 2;
    vec3(v & 3, (v >> 2) & 3, (v >> 20) & 3) / 3
  }
}
