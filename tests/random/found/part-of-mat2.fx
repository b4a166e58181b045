// NVIDIA's compiler loses stores to part of a `mat2`, whether its column is computed or a literal.
fn put(inout m: mat2, x: float) {
  m[1].x = x;
}

effect PartOfMat2 {
  layer only {
    var m = mat2(1, 1, 0.25, 0.25);
    var at = pixel.y == 0 ? ivec2(1) : ivec2(1);
    at[at.x] = 0;
    m[at.x].x = 0;
    var n = mat2(0.5);
    if pixel.x >= 1.5 { put(n, -0.25); }
    n[int(pixel.y) - 3] = n[1].yx;
    vec3(dot(m[1], vec2(1)), dot(n[1], vec2(1, 0.5)) + 0.25, n[0].x + uv.x / 4)
  }
}
