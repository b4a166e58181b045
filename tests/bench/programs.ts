// The programs that compilers are timed on: one of about 80 lines, and any number of renamed copies.

/** It uses no library function, so that its GLSL is the same program line for line. */
const unit = (n: number) => `
struct Bubble${n} {
  centre: vec2,
  radius: float,
}

fn random${n}(cell: vec2) -> vec2 {
  let mixed = vec2(dot(cell, vec2(${41 + n}.3, 289.1)), dot(cell, vec2(113.5, 17.9)));
  fract(sin(mixed) * 24634.63)
}

fn bubbleIn${n}(cell: vec2, size: float) -> Bubble${n} {
  let chance = random${n}(cell);
  Bubble${n}(cell + 0.2 + chance * 0.6, size * (0.5 + chance.x * 0.5))
}

fn nearest${n}(p: vec2, size: float, inout towards: vec2) -> float {
  let home = floor(p);
  var best = 9.0;
  for y in -1..2 {
    for x in -1..2 {
      let bubble = bubbleIn${n}(home + vec2(x, y), size);
      let away = p - bubble.centre;
      let gap = length(away) - bubble.radius;
      if gap < best {
        best = gap;
        towards = away / bubble.radius;
      }
    }
  }
  best
}

fn sheet${n}(at: vec2, count: float) -> vec3 {
  var p = at;
  let pace = 8 / count;
  p.y -= time * 0.1 * pace;
  p.x += sin(p.y * 7 + time) * 0.02 * pace;

  var towards = vec2(0);
  let gap = nearest${n}(p * count, 0.25, towards);
  let rim = 1 - smoothstep(0, 0.04, abs(gap));
  let gleam = max(dot(towards, vec2(-0.6, 0.8)), 0);
  let inside = gap < 0 ? gleam * gleam : 0;
  vec3(0.5, 0.8, 1) * (rim * 0.6 + inside * 0.4) * min(pace, 1)
}

fn water${n}(at: vec2) -> vec3 {
  var color = mix(vec3(0, 0.05, 0.15), vec3(0, 0.3, 0.5), at.y);
  color = max(color, sheet${n}(at, 5));
  color = max(color, sheet${n}(at + 0.3, 8));
  color = max(color, sheet${n}(at + 0.5, 11));
  color = max(color, sheet${n}(at + 0.7, 15));
  color = max(color, sheet${n}(at + 0.9, 19));
  if at.y > 0.9 {
    color += (at.y - 0.9) * 2;
  }
  color
}
`;

/** About 60 lines a copy and 20 more. Every copy is called. */
export function bubbles(copies: number) {
  const numbers = Array.from({ length: copies }, (_, n) => n);
  return `${numbers.map(unit).join("")}
/// Bubbles rising through water.
effect Bubbles {
  /// How much the corners darken.
  param vignette: float = 0.4 in 0..1;
  param tint: color = #d0f0ff;

  layer scene {
    let aspect = resolution.x / resolution.y;
    let at = vec2(uv.x * aspect, uv.y);
    var sum = vec3(0);
${numbers.map((n) => `    sum += water${n}(at);`).join("\n")}
    let edge = distance(uv, vec2(0.5));
    let shade = 1 - vignette * smoothstep(0.3, 0.8, edge);
    sum / ${copies} * tint.rgb * shade
  }
}
`;
}

/** Calls of the gallery's effects, each with constants of its own, so that each is a copy. */
export function composed(calls: number) {
  const layers = Array.from({ length: calls }, (_, n) => {
    const [name, argument] = n % 2 ? ["Snow", "density"] : ["Fire", "softness"];
    return `  layer part${n} opacity 0.5 { ${name}(${argument}: ${1 + n / 100}, uv: uv + ${n / 7}) }`;
  });
  return `import { Fire } from "spangle/fire.fx";
import { Snow } from "spangle/snow.fx";
effect Composed {
${layers.join("\n")}
}
`;
}
