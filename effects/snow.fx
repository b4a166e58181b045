enum Flake { round, crystal }

// A turning crystal of six arms, each with two pairs of branches. `edge` is its blur, in cells.
fn crystal(flake: Nearest, radius: float, edge: float) -> float {
  let own = fract(flake.random * 16);
  // Each starts at its own angle, and half are mirrored so that they turn the other way.
  let start = normalize(vec2(own - 0.5, 0.87));
  let laid = mat2(start.y, start.x, -start.x, start.y) * flake.offset;
  let turned = rotate(vec2(own < 0.5 ? laid.x : -laid.x, laid.y), TAU * cycle(0.03));
  // Mirrors fold it as `kaleidoscope` would, with no angle to find for each flake.
  var p = abs(turned) / radius;
  for facing in [vec2(0.5, -0.8660254), vec2(0.8660254, -0.5)] {
    p -= 2 * max(dot(p, facing), 0) * facing;
  }
  let arm = segment(p, vec2(0), vec2(0, 0.85));
  let fork = vec2(p.x, abs(p.y - p.x * 0.6 - 0.4 - 0.1 * own) - 0.13);
  let branches = segment(fork, vec2(0), vec2(0.2, 0));
  stroke(min(arm, branches) * radius, 0.11 * radius, edge) * smoothstep(1, 0.85, length(p))
}

/// Falling snow, in nine layers that drift at different depths.
effect Snow {
  group "Wind" {
    /// The way that the wind carries the flakes.
    param windDirection: vec2 = vec2(0.12, -0.5) in -1..1;
    /// How fast it carries them.
    param windStrength: float = 0.25 in 0..2;
    /// How far the flakes swing from side to side.
    param sway: float = 0.035 in 0..0.2;
  }
  group "Flakes" {
    /// How thickly it snows. More flakes are smaller ones.
    param density: float = 1 in 0.2..8;
    /// Soft dots, or crystals, which show best at a large `size`.
    param shape: Flake = Flake.round;
    /// The size of the flakes.
    param size: float = 1 in 0.2..2;
    /// How much the flakes of one layer differ in size.
    param variety: float = 0.5 in 0..1;
    /// How blurred their edges are.
    param softness: float = 0.85 in 0..1;
    param snow: color = #f4f8ff;
  }
  group "Sky" {
    /// The top of the sky. Make both sky colours clear to snow over a scene.
    param sky: color = #0c1838;
    param horizon: color = #5874a8;
  }

  layer backdrop { mix(horizon, sky, easeOut(uv.y)) }

  layer flakes {
    let reach = min(0.125 * size, 0.5);
    let rhythms = vec2(wave(0.16), wave(0.23, 0.3)) * sway;
    var swing = vec2(rotate(rhythms, -2.4).x, rhythms.x);
    let wind = windDirection * windStrength * sqrt(density);
    var cover = 0;
    for count, i in [70, 85, 100, 130, 140, 150, 160, 200, 220] {
      let nearness = 70 / count;
      let cells = sqrt(count) * sqrt(density);
      // Each layer swings to its own mixture of the rhythms, 2.4 radians on from the last.
      swing = vec2(swing.y, 2 * cos(2.4) * swing.y - swing.x);
      let place = centered() + vec2(swing.y * nearness, 0);
      let p = scroll(place * cells, wind * (nearness * sqrt(count)));
      let flake = dots(p + 0.41 * i, reach, seed: i);
      if dot(flake.offset, flake.offset) < reach * reach {
        let radius = reach * mix(0.25, 1, nearness) * (1 - variety * flake.random);
        // A flake smaller than a pixel grows fainter instead, so that it does not twinkle.
        let blur = min(max(softness * radius, 1.5 * cells / resolution.y), reach);
        let outer = max(radius, blur);
        let shown =
          shape == Flake.round
            ? smoothstep(outer, outer - blur, flake.distance) * radius / outer
            : crystal(flake, radius, max(0.1 * blur, cells / resolution.y));
        cover += (1 - cover) * shown * (0.2 + 0.8 * nearness);
      }
    }
    vec4(snow.rgb, snow.a * cover)
  }
}
