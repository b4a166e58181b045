// Arrays are copied in a loop, inside another that goes round once at most.
var total = 1.0;

fn add() {
  for x in [3.0, 1.0, 1.0] {
    let chosen = if any(lessThan(pixel, vec2(1))) {
      [x, x, x]
    } else {
      pixel.x > 3 ? [x, x, x] : [x, x, 1.0]
    };
    total += chosen[2];
  }
}

effect OneRound {
  layer sum {
    var once: int = 1;
    for round in 1..(pixel.y > 4 ? 2 : once) {
      add();
    }
    vec3(total / 8)
  }
}
