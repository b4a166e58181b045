// One loop uses the result of `count`, and the next drops it.
var total = vec4(0);

fn count(by: float) -> int {
  for turn in 0..3 {
    total = mod(total.yzwx * 3 + by + turn, 8);
  }
  int(total.x) % 5
}

fn both(limit: int) -> int {
  var last = 0;
  for i in 0..3 {
    if i > limit {
      break;
    }
    last = count(i) & 3;
  }
  for i in 0..3 {
    count(i + floor(pixel.y));
  }
  int(last)
}

effect Dropped {
  layer sums { fract(vec3(both(int(pixel.x)), total.xy) / 8) }
}
