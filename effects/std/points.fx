/// The nearest of many scattered points.
struct Nearest {
  /// How far away it is, in cells.
  distance: float,
  /// Where `p` is, seen from the point.
  offset: vec2,
  /// The cell that it belongs to, for `hash`.
  cell: vec2,
  /// A number in 0..1 of its own.
  random: float,
}

/// Puts a point in each cell, and finds the nearest one within `reach`.
///
/// With none that near, `distance` is `reach`. A small reach is fast, since only cells that can hold
/// such a point are looked at. `jitter` goes from 0, the cell's centre, to 1, anywhere in it.
fn scatter(p: vec2, reach: float, jitter: float = 1, seed: int = 0) -> Nearest {
  let home = floor(p);
  let inside = fract(p);
  let spread = clamp(jitter, 0, 1);
  // The cell's own point is always within 1.5, so there is no need to look further.
  let beyond = min(reach, 1.5) - (1 - spread) / 2;
  let first = ivec2(floor(inside - beyond));
  let last = ivec2(floor(inside + beyond));

  var least = reach * reach;
  var offset = vec2(reach, 0);
  var cell = home;
  var bits = ivec2(0);
  for y in first.y..last.y + 1 {
    for x in first.x..last.x + 1 {
      let hop = vec2(x, y);
      let own = hashBits(home + hop, seed + 2749);
      let away = inside - hop - (vec2(own) - 2047.5) * (spread / 4096) - 0.5;
      let squared = dot(away, away);
      if squared < least {
        least = squared;
        offset = away;
        cell = home + hop;
        bits = own;
      }
    }
  }
  Nearest(min(sqrt(least), reach), offset, cell, (float(nextBits(bits)) + 0.5) / 4096)
}

/// The nearest point of `scatter`, however far: every place belongs to one.
fn voronoi(p: vec2, jitter: float = 1, seed: int = 0) -> Nearest {
  scatter(p, 1.4143, jitter, seed)
}
