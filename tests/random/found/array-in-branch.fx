// A function that a loop calls goes over a list in one of its branches.

var here = pixel;

var trace = 1.0;
var length2 = 1.0;

fn comp(P: int) -> [float; 3] {
  if 1.0 != here.x {
    trace = 1.0;
  } else {
    for P in [length2, length2, 0.0] {
      trace = P;
    }
  }
  [1.0, length2, length2]
}
effect Random {
  layer first {
    {
      for u in 0..3 {
        comp(1);
      }
    }

    trace
  }
}
