// In floats each step is exact, but not once a driver has reordered them and added 8 to the large constant.
effect Found {
  layer only {
    let y = int(pixel.y);
    fract(vec3(((y * 1103515245 + -16777215) & 15) - 8) / 8 + 0.0625)
  }
}
