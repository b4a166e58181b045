// Every way of adding up `diffuse` and `specular` that stays linear in them.
struct Coat {
  light: vec3,
  share: float,
}

fn dimmed(c: vec3, by: float) -> vec3 {
  if by > 0.8 {
    return c * 0.8;
  }
  c * by
}

fn addTo(inout sum: vec3, more: vec3) {
  sum += more / 2;
}

surface Linear {
  param paint: color = #c06030;

  var stored = vec3(0.02);

  fn store(n: vec3) {
    stored += diffuse(n) * 0.1;
  }

  fn coat() -> Coat {
    Coat(specular(normal, 0.2), uv.y)
  }

  layer base opacity 0.8 { paint.rgb * (ambient + diffuse(normal)) - 0.01 }

  layer mixed opacity uv.x * 0.5 {
    var sum = vec3(0);
    for i in 0..2 {
      addTo(sum, diffuse(normalize(normal + tangent * (i - 0.5) * 0.4)));
    }
    store(normal);
    let own = coat();
    let picked = uv.x < 0.3 ? own.light : uv.y < 0.5 ? sum : vec3(0.1);
    // The same function, without light.
    let tint = normalize(dimmed(vec3(1, 0.8, 0.6), uv.y + 0.1));
    mix(dimmed(picked, uv.x), stored, own.share) * tint + sum / vec3(4, 5, 6)
  }
}
