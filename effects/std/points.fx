/// The nearest of many points.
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

/// The nearest of many points in space. Its fields are those of `Nearest`.
struct Nearest3 {
  distance: float,
  offset: vec3,
  cell: vec3,
  random: float,
}

// Points have keys of their own, so that `hash` of a point's cell is unrelated to where it lies.
fn pointBits(cell: ivec2, seed: int) -> ivec2 {
  hashBits(cell, keysOf(seed + 2749))
}

@inline
fn pointBits(cell: vec2, seed: int, period: vec2) -> ivec2 {
  pointBits(tiled(cell, period), seed)
}

fn pointBits(cell: vec3, seed: int, period: vec3) -> ivec3 {
  let bits = hashBits(tiled(cell, period), keysOf(seed + 2749));
  ivec3(bits, nextBits(bits).x)
}

// Where a point lies in its cell.
fn placeOf(bits: ivec2, spread: float) -> vec2 {
  vec2(bits) * (spread / 4095) + (1 - spread) / 2
}

fn placeOf(bits: ivec3, spread: float) -> vec3 {
  vec3(bits) * (spread / 4095) + (1 - spread) / 2
}

fn randomOf(bits: ivec2) -> float {
  (float(nextBits(bits).x) + 0.5) / 4096
}

/// Puts a point in each cell, and finds the nearest one within `reach`.
///
/// With none that near, `distance` is `reach` and the other fields are those of the cell's own point.
/// `jitter` goes from 0, the cell's centre, to 1, anywhere in it. Only cells that can hold a nearer
/// point are looked at, so a small reach is fast.
fn scatter(
  p: vec2,
  reach: float,
  jitter: float = 1,
  seed: int = 0,
  period: vec2 = vec2(0),
) -> Nearest {
  let home = floor(p);
  let inside = p - home;
  let spread = clamp(jitter, 0, 1);
  var cell = home;
  var bits = pointBits(home, seed, period);
  var offset = inside - placeOf(bits, spread);

  let margin = (1 - spread) / 2;
  if reach > margin {
    var least = min(dot(offset, offset), reach * reach);
    let beyond = sqrt(least) - margin;
    let first = ivec2(floor(clamp(inside - beyond, -2, 0)));
    let last = ivec2(floor(clamp(inside + beyond, 0, 2)));
    for y in first.y..last.y + 1 {
      for x in first.x..last.x + 1 {
        let hop = vec2(x, y);
        let other = pointBits(home + hop, seed, period);
        let away = inside - hop - placeOf(other, spread);
        if dot(away, away) < least {
          least = dot(away, away);
          cell = home + hop;
          bits = other;
          offset = away;
        }
      }
    }
  }
  Nearest(min(length(offset), reach), offset, vec2(tiled(cell, period)), randomOf(bits))
}

/// `scatter` in space: flakes and pores that need no texture coordinates.
fn scatter(
  p: vec3,
  reach: float,
  jitter: float = 1,
  seed: int = 0,
  period: vec3 = vec3(0),
) -> Nearest3 {
  let home = floor(p);
  let inside = p - home;
  let spread = clamp(jitter, 0, 1);
  var cell = home;
  var bits = pointBits(home, seed, period);
  var offset = inside - placeOf(bits, spread);

  let margin = (1 - spread) / 2;
  if reach > margin {
    var least = min(dot(offset, offset), reach * reach);
    let beyond = sqrt(least) - margin;
    let first = ivec3(floor(clamp(inside - beyond, -2, 0)));
    let last = ivec3(floor(clamp(inside + beyond, 0, 2)));
    for z in first.z..last.z + 1 {
      for y in first.y..last.y + 1 {
        for x in first.x..last.x + 1 {
          let hop = vec3(x, y, z);
          let other = pointBits(home + hop, seed, period);
          let away = inside - hop - placeOf(other, spread);
          if dot(away, away) < least {
            least = dot(away, away);
            cell = home + hop;
            bits = other;
            offset = away;
          }
        }
      }
    }
  }
  let random = (float(nextBits(bits.xy).y) + 0.5) / 4096;
  Nearest3(min(length(offset), reach), offset, vec3(tiled(cell, period)), random)
}

/// `scatter` with just as much jitter as keeps a dot of radius `reach` inside its own cell.
///
/// It never looks at another cell, so it is the fastest way to draw flakes, drops and stars.
fn dots(p: vec2, reach: float, seed: int = 0) -> Nearest {
  let cell = floor(p);
  let bits = pointBits(cell, seed, vec2(0));
  let offset = p - cell - placeOf(bits, clamp(1 - 2 * reach, 0, 1));
  Nearest(min(length(offset), reach), offset, cell, randomOf(bits))
}

/// The nearest point of `scatter`, however far: cellular noise, in which every place has an owner.
fn voronoi(p: vec2, jitter: float = 1, seed: int = 0, period: vec2 = vec2(0)) -> Nearest {
  let spread = clamp(jitter, 0, 1);
  // A fixed search lets a driver share its hashes between cells, and with a `voronoiEdge` of the same place.
  var best = vec4(seenFrom(p, ivec2(0), spread, seed, period), 0, 0);
  var least = dot(best.xy, best.xy);
  for y in -1..2 {
    for x in -1..2 {
      let away = seenFrom(p, ivec2(x, y), spread, seed, period);
      best = dot(away, away) < least ? vec4(away, x, y) : best;
      least = min(least, dot(away, away));
    }
  }
  // Any other point is at least a cell away.
  if least > 1 {
    return scatter(p, 1.4143, jitter, seed, period);
  }
  let cell = floor(p) + best.zw;
  let random = randomOf(pointBits(cell, seed, period));
  Nearest(min(length(best.xy), 1), best.xy, vec2(tiled(cell, period)), random)
}

/// The nearest point of `scatter` in space, however far.
fn voronoi(p: vec3, jitter: float = 1, seed: int = 0, period: vec3 = vec3(0)) -> Nearest3 {
  scatter(p, 1.7321, jitter, seed, period)
}

// `tiled` for a cell so many on from `home`. A free axis is converted once for a whole search.
fn hopped(home: float, hop: int, period: float) -> int {
  period > 0 ? tiled(home + hop, period) : (int(home) & 4095) + hop
}

// Where `p` is, seen from the point of a cell near its own.
fn seenFrom(p: vec2, hop: ivec2, spread: float, seed: int, period: vec2) -> vec2 {
  let cell = ivec2(hopped(floor(p.x), hop.x, period.x), hopped(floor(p.y), hop.y, period.y));
  fract(p) - vec2(hop) - placeOf(pointBits(cell, seed), spread)
}

// How far a place is from the line midway between two points, from each of which it is seen.
fn toBorder(own: vec2, other: vec2) -> float {
  let apart = dot(other - own, other - own);
  apart > 0.000001 ? (dot(other, other) - dot(own, own)) * inversesqrt(apart) / 2 : 1
}

/// How far it is to the border between two of `voronoi`'s regions: cracks, scales and leading.
fn voronoiEdge(p: vec2, jitter: float = 1, seed: int = 0, period: vec2 = vec2(0)) -> float {
  let spread = clamp(jitter, 0, 1);
  var around: [vec2; 9];
  var own = vec2(2);
  for x in 0..3 {
    for y in 0..3 {
      let away = seenFrom(p, ivec2(x, y) - 1, spread, seed, period);
      around[x * 3 + y] = away;
      own = dot(away, away) < dot(own, own) ? away : own;
    }
  }
  // Any other point is at least a cell away.
  if dot(own, own) > 1 {
    own = scatter(p, 1.4143, jitter, seed, period).offset;
  }
  var least = 1;
  for away in around {
    least = min(least, toBorder(own, away));
  }
  // No border with a point can be nearer than half of what that is further away.
  let reach = length(own) + 2 * least;
  let inside = fract(p);
  if reach > 1.5 - max(abs(inside.x - 0.5), abs(inside.y - 0.5)) {
    let first = ivec2(floor(clamp(inside - reach, -2, 0)));
    let last = ivec2(floor(clamp(inside + reach, 0, 2)));
    for x in first.x..last.x + 1 {
      for y in first.y..last.y + 1 {
        if max(abs(x), abs(y)) == 2 {
          least = min(least, toBorder(own, seenFrom(p, ivec2(x, y), spread, seed, period)));
        }
      }
    }
  }
  max(least, 0)
}

/// The centre of the square cell that holds `p`.
fn grid(p: vec2, seed: int = 0) -> Nearest {
  let offset = fract(p) - 0.5;
  Nearest(length(offset), offset, floor(p), hash(p, seed))
}

/// The centre of the brick that holds `p`. Every other row is moved along by `shift`.
fn brickGrid(p: vec2, shift: float = 0.5, seed: int = 0) -> Nearest {
  grid(vec2(p.x - mod(floor(p.y), 2) * shift, p.y), seed)
}

/// The centre of the hexagon that holds `p`. Hexagons stand on a point, and are one unit wide.
fn hexGrid(p: vec2, seed: int = 0) -> Nearest {
  // Within 0.01% of the square root of 3, and 4730 rows fill the 4096 units at which `scroll` wraps.
  let size = vec2(1, 4096 / 2365.0);
  let even = round(p / size);
  let odd = floor(p / size) + 0.5;
  let centre = distance(p, even * size) < distance(p, odd * size) ? even : odd;
  let offset = p - centre * size;
  let cell = vec2(centre.x * 2, mod(centre.y * 2 + 2365.5, 4730) - 2365.5);
  Nearest(length(offset), offset, cell, hash(cell, seed))
}
