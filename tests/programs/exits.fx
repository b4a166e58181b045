// `return`, `break` and `continue` leave at once, from any depth.
fn factors(n: int) -> vec2 {
  for a in 2..8 {
    if a == 3 {
      continue;
    }
    for b in 2..8 {
      if b > a + 2 {
        break;
      }
      if a * b >= n {
        return vec2(a, b) / 8;
      }
    }
  }
  vec2(1, 0)
}

fn band(x: float) -> float {
  if x < 16 {
    return 0.9;
  }
  var y = x;
  if x < 40 {
    if x > 28 {
      return 0.2;
    }
    y *= 2;
  }
  fract(y / 64)
}

fn raise(inout x: float, limit: float) {
  if x > limit {
    return;
  }
  x += 0.25;
}

// A loop that a compiler can prove never runs.
fn never(n: int) -> float {
  var sum = 0;
  for i in clamp(abs(n), -1, 1)..0 {
    sum += band(i);
  }
  sum
}

effect Exits {
  layer only {
    let cell = ivec2(pixel) / 8;
    var blue = band(pixel.x);
    raise(blue, uv.y);
    vec3(factors((cell.x + 8 * cell.y) % 64), blue + never(cell.x))
  }
}
