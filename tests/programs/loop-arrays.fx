// An array that is filled inside a loop, after a `continue`, is fresh each time round.
effect LoopArrays {
  layer only {
    let cell = ivec2(pixel) / 8;
    var sum = 0;
    for x in [uv.x, 0.5, uv.y] {
      if cell.y % 2 == 0 && cell.x < 3 {
        continue;
      }
      if cell.x > 1 {
        var own = [x, uv[cell.y - 2], 0.25];
        own[cell.x % 3] += 0.1;
        sum += [x, uv.y, 0.25] == own ? 0 : own[0] + own[1] * own[2];
      }
    }
    vec3(sum / 3, uv)
  }
}
