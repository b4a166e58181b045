// Loops over constant lists that are heavy enough to become a call for each item.
struct Tally {
  sum: vec2,
  rounds: int,
}

const SPOTS = [vec2(0.25, 0.5), vec2(0.75, 0.25), vec2(0.5, 0.875)];

fn ripples(p: vec2) -> float {
  var sum = 0;
  for i in 1..4 {
    for j in 1..4 {
      sum += sin(p.x * i + j) * cos(p.y * j - i) + sqrt(dot(p, p) + i) * exp(-length(p) * j) / 4;
    }
  }
  sum / 9
}

effect Lists {
  param gain: float = 0.75 in 0..1;
  var turns = 0;

  fn turn(x: float) -> float {
    turns += 0.125;
    x + turns
  }

  layer tallied {
    let weights = [0.5, uv.x, 0.25];
    var tally = Tally(vec2(0), 0);
    var last = [0, 0, 0];
    for spot, i in SPOTS {
      last[i] = turn(ripples((uv - spot) * 3)) * weights[i];
      if last[i] > 0 {
        tally.sum += spot * last[i];
      }
      tally.rounds += 1;
    }
    vec3(tally.sum, last[1] * tally.rounds / 3)
  }

  layer rings opacity 0.25 for size in [2, 3, 5] {
    vec3(ripples(uv * size) * gain + 0.5, below.gr)
  }
}
