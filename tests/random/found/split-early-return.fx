// A result that holds an array is returned early, from a branch within a branch.
struct Pair {
  point: vec2,
  s: int,
  smooth: bool,
}
struct Bag {
  half: [float; 3],
  line: Pair,
}
var here = ivec2(pixel);

var trace = 1.0;
var v = 1.0;
fn main() -> Bag {
  if true ^^ here.x > 3 {
    if here.x > 3 {
      return Bag([1.0, here.x, 3.0], Pair(vec2(1), 1, 1.0 == here.y));
    }
    for gl_x in 1.0 == here.y ? [v, v, v] : [v, v, v] {
      trace = mod(trace * 3 + gl_x, 8);
    }
  } else {}

  Bag([1.0, 1.0, v], Pair(vec2(1), 1, true))
}

effect Random {
  param sample: float = 1.5;
  param Ci: int = 1;
  var real = Bag([sample, v, v], Pair(vec2(1), Ci, true));

  layer first {
    {
      real = main();
    }

    float(real.line.smooth)
  }
}
