// Overloads, defaults, named arguments, constants worked out by functions, and shadowing.
fn tone(x: float) -> float {
  0.5 * x
}

fn tone(n: int) -> float {
  1 - 0.3 * n
}

fn tone(v: vec2, gain: float = 1, bias: float = 0) -> float {
  v.x * v.y * gain + bias
}

const HALF = tone(1);
const TURN = mat2(cos(HALF), sin(HALF), -sin(HALF), cos(HALF));
const COUNT = 3;

effect Functions {
  layer only {
    let cell = ivec2(pixel) / 8;
    let x = uv.x;
    var sum = 0;
    for x, i in 2..COUNT + 2 {
      sum += x * i / 32.0;
    }
    let kind = if cell.x % 3 == 0 {
      tone(cell.y % 3)
    } else if cell.x % 3 == 1 {
      let x = 1 - x;
      tone(x)
    } else {
      tone(TURN * uv, bias: 1 / 4)
    };
    var v = vec3(kind, sum, x);
    v[cell.y - 2] *= HALF;
    v
  }
}
