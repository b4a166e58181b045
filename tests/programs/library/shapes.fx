/// Shapes, the ways to join and paint them, and the ways to fold space.
effect Shapes {
  param blur: float = 0.1 in 0..0.3;

  let p = centered();
  let edge = pixelSize(p) * 2;

  layer folds {
    let polar = toPolar(p + 0.003);
    let turned = rotate(vec3(p, 0.3), vec3(1, 2, 3), PI / 5);
    vec3(mirror(kaleidoscope(p, 5) * 6), mirror(fromPolar(polar * vec2(2, 4)).x + turned.x)) * 0.5
  }

  layer joined blend add {
    let disc = circle(p, 0.25);
    let slab = box(rotate(p, TAU / 9), vec2(0.4, 0.1), 0.03);
    let both = smoothIntersection(disc, slab, blur);
    let cut = smoothDifference(disc, slab, blur);
    vec3(fill(smoothUnion(disc, slab, blur), edge), halo(both, 0.1), stroke(cut, 0.05, edge)) * 0.3
  }

  layer outlines blend add {
    let lines = min(segment(p, vec2(-0.4), vec2(0.3, 0.1)), arc(p, 0.4, 4));
    vec3(halo(lines, 0.05), fill(star(p, 5, 0.45, 0.2), edge), fill(polygon(p, 3, 0.3), edge)) * 0.2
  }

  // The derivatives of a straight line are the same wherever a host takes them.
  layer lines blend difference {
    vec3(fill(p.x + p.y * 0.3 - 0.2), stroke(p.y - p.x * 0.2, 0.1), 0) * 0.4
  }
}
