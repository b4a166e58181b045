// Left to right; `&&`, `||` and `?:` do only what they need; `inout` copies in and out.
var level = 0.1;

fn advance(inout x: float) -> float {
  x += 0.1;
  x
}

fn bump(inout a: float, b: float) {
  a += 0.1;
  a += 0.5 * b;
}

fn peek(inout a: float) -> float {
  a = 0.3;
  level
}

fn tick(answer: bool) -> bool {
  level += 0.1;
  answer
}

fn skew(inout v: vec2) {
  v = vec2(v.x * 0.25, 1 - v.y);
}

effect Order {
  layer only {
    let cell = ivec2(pixel) / 8;
    var x = 0.2 * uv.x;
    var c = vec3(x, advance(x), advance(x) - x + uv.y * 0.2);
    bump(x, x);
    x += advance(x) * 0.2;
    let seen = peek(level);
    let both = cell.x % 2 == 0 && tick(cell.y % 2 == 0);
    let either = cell.x % 3 == 0 || tick(both);
    skew(c.zx);
    c * 0.5 + vec3(either ? advance(level) : x, seen + level, float(both) * 0.5) * 0.5
  }
}
