// What WGSL has no direct form for: stores through swizzles, arithmetic on matrices, scalars beside
// vectors, and operators side by side.
struct Flags {
  low: bool,
  high: bool,
}

const HUGE = 3.4028235e38;

fn both(low: bool, high: bool) -> float {
  (low ? 0.25 : 0) + (high ? 0.5 : 0)
}

fn grow(inout v: vec3, by: float) {
  v.zx *= by;
  v.y /= v.x + 2;
}

fn growTwice(inout v: vec3) {
  grow(v, 0.5);
  grow(v, 1.5);
}

effect Strict {
  layer only {
    let x = uv.x;
    let y = uv.y;
    let i = int(pixel.x) / 8;
    var c = vec4(uv, 0.3, 1);
    c.gb = c.rg;
    c.br[i & 1] = y;
    var v = c.rgb;
    growTwice(v);
    let m = x < y ? -mat2(x, uv, 0.5) : 1 - mat2(uv, 0.2, y) / 4;
    let n = mat3(uv, vec4(v, x), v) + x;
    let flags = Flags(x < y, y > 0.5);
    let picked = both(x < 0.3, y > 0.6) + both(flags.low, flags.high) / 4;
    let mixed = x < 0.2 && y < 0.7 || i < i >> 1 << 2 == y > x;
    let signs = normalize(x - 0.51) + reflect(x, 1) + refract(-1, 1, y) + faceforward(x, y - 0.51, 1);
    let tiny = min(x * HUGE, 1) * 0.1 + dot(x, y) * 0.1;
    v += vec3(m * uv, (n * v).y) * 0.1 + vec3(picked * 0.3, mixed ? 0.2 : 0, signs * 0.05 + tiny);
    smoothstep(0, 1.5, clamp(v, 0.05, 1.4)) + step(0.5, v) * 0.1
  }
}
