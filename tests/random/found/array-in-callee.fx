// A function that a loop calls has an array in a branch, which only a literal indexes.
struct Pair {
  point: vec2,
  s: int,
  smooth: bool,
}
struct Bag {
  half: [float; 3],
  line: Pair,
}
var here = pixel;

var trace = 1.0;
var t = true;

fn mul() {
  var loop: Bag;
  if 1.0 == here.y ? !t : t {
    let u = loop;
    trace = u.half[1];
  } else {}
}
effect Random {
  param matrix: float = 1.5;

  let unity_x = vec2(1);
  fn noise(length2: Bag, float3: float, a_2: mat2) -> mat2 {
    {
      mul();
    }

    mat2(1.0)
  }
  layer first {
    for constructor in 0..3 {
      noise(Bag([1.0, 1.0, 1.0], Pair(vec2(1), 1, true)), matrix, mat2(unity_x, unity_x));
    }
    vec3(trace)
  }
}
