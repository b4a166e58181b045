// Structs and arrays are values: copied, compared, nested, passed and returned.
struct Ring {
  centre: vec2,
  weights: [float; 3],
  lit: bool,
}

const INKS = [vec3(0.9, 0.2, 0.1), vec3(0.1, 0.7, 0.3), vec3(0.2, 0.3, 0.9)];

fn ring(at: vec2) -> Ring {
  Ring(at, [at.x, at.y, 0.5], lit: at.x > at.y)
}

fn doubled(values: [float; 3]) -> [float; 3] {
  var copy = values;
  for i in 0..copy.length() {
    copy[i] *= 2;
  }
  copy
}

effect Aggregates {
  layer only {
    let cell = ivec2(pixel) / 8;
    var rings = [ring(uv), ring(uv.yx)];
    let saved = rings;
    rings[cell.x % 2].weights[cell.y % 5 - 1] = 0.1;
    rings[1].centre.yx = rings[1].centre;
    let chosen = cell.y % 2 == 0 ? rings[0] : rings[1];
    let sum = doubled(chosen.weights)[cell.x - 2] * 0.3 + saved[1].weights[0] * 0.2;
    INKS[cell.x % 3] * sum + vec3(chosen.centre * 0.3, chosen.lit || saved[0] == rings[0] ? 0.3 : 0)
  }
}
