/// Scattered points and grids, in bands from the bottom up.
effect Points {
  param jitter: float = 0.9 in 0..1;
  param reach: float = 0.4 in 0..1;

  fn shown(near: Nearest) -> vec3 {
    vec3(near.distance, near.random, 0.5 + near.offset.x / 4 + hash(near.cell) / 4)
  }

  fn shown(near: Nearest3) -> vec3 {
    vec3(near.distance, near.random, 0.5 + near.offset.z / 4 + hash(near.cell) / 4)
  }

  layer bands {
    let p = (floor(pixel) - 30) / 8 + vec2(0.03, 0.05);
    let q = vec3(p, p.x / 2 + 0.01);
    let which = int(pixel.y) % 7;
    if which == 0 {
      shown(scatter(p, reach, jitter, 3))
    } else if which == 1 {
      shown(scatter(q, reach, jitter, 3, vec3(2)))
    } else if which == 2 {
      shown(voronoi(p, period: vec2(3)))
    } else if which == 3 {
      shown(voronoi(q))
    } else if which == 4 {
      vec3(voronoiEdge(p, jitter) * 2)
    } else if which == 5 {
      (shown(grid(p)) + shown(dots(p, reach))) / 2
    } else {
      shown(hexGrid(p))
    }
  }
}
