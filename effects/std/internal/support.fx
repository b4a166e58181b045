// Functions that the compiler calls on its own account.

// A colour over the picture so far, both with straight alpha.
fn over(below: vec4, color: vec3, alpha: float) -> vec4 {
  let total = alpha + below.a * (1 - alpha);
  vec4(mix(below.rgb, color, total > 0 ? alpha / total : 0), total)
}

fn srgbToHost(color: vec4) -> vec4 {
  hostIsLinear ? toLinear(color) : color
}

fn linearToHost(color: vec4) -> vec4 {
  hostIsLinear ? color : toSrgb(color)
}

fn hostToSrgb(color: vec4) -> vec4 {
  hostIsLinear ? toSrgb(color) : color
}

fn hostToLinear(color: vec4) -> vec4 {
  hostIsLinear ? color : toLinear(color)
}

// Integer division on floats. A GPU's quotient can be a hair off, so the remainder checks it.
fn wholeQuotient(a: float, b: float) -> float {
  let guess = floor(abs(a / b));
  let rest = abs(a) - guess * abs(b);
  let size = guess + step(abs(b), rest) - step(rest, -1);
  (a < 0) != (b < 0) ? 0 - size : size
}

fn wholeRemainder(a: float, b: float) -> float {
  a - wholeQuotient(a, b) * b
}

// 2 to a whole power in 0..31, exactly, which `exp2` need not give.
fn powerOfTwo(n: float) -> float {
  let low = (mod(n, 2) >= 1 ? 2 : 1) * (mod(n, 4) >= 2 ? 4 : 1) * (mod(n, 8) >= 4 ? 16 : 1);
  low * (mod(n, 16) >= 8 ? 256 : 1) * (n >= 16 ? 65536 : 1)
}

// What several blend modes share.

fn hardLightChannel(below: float, color: float) -> float {
  color <= 0.5 ? 2 * below * color : 1 - 2 * (1 - below) * (1 - color)
}

fn dodgeChannel(below: float, color: float) -> float {
  below == 0 ? 0 : color >= 1 ? 1 : min(1, below / (1 - color))
}

fn burnChannel(below: float, color: float) -> float {
  below == 1 ? 1 : color <= 0 ? 0 : 1 - min(1, (1 - below) / color)
}

fn lumaOf(color: vec3) -> float {
  dot(color, vec3(0.3, 0.59, 0.11))
}

fn darkestOf(color: vec3) -> float {
  min(color.r, min(color.g, color.b))
}

fn chromaOf(color: vec3) -> float {
  max(color.r, max(color.g, color.b)) - darkestOf(color)
}

fn withChroma(color: vec3, chroma: float) -> vec3 {
  let own = chromaOf(color);
  (color - darkestOf(color)) * (own > 0 ? chroma / own : 0)
}

// A channel that would leave 0..1 is drawn back towards grey, and the others with it.
fn withLuma(color: vec3, luma: float) -> vec3 {
  var tint = color - lumaOf(color);
  let low = darkestOf(tint);
  let high = low + chromaOf(tint);
  if luma + low < 0 && low < 0 {
    tint *= luma / -low;
  }
  if luma + high > 1 && high > 0 && luma <= 1 {
    tint *= (1 - luma) / high;
  }
  luma + tint
}

// Operations on the bits of a `uint`, for targets that keep them in an `int`.

// Flipping the top bit puts them in the order of ints.
fn inOrder(bits: int) -> int {
  bits ^ (1 << 31)
}

fn unsignedShift(bits: int, count: int) -> int {
  (bits >> count) & ~((1 << 31) >> count << 1)
}

// Half of the dividend fits an int. Twice its quotient is short by at most one.
fn unsignedQuotient(a: int, b: int) -> int {
  let guess = b < 0 ? 0 : (unsignedShift(a, 1) / b) << 1;
  guess + int(inOrder(a - guess * b) >= inOrder(b))
}

fn unsignedRemainder(a: int, b: int) -> int {
  a - unsignedQuotient(a, b) * b
}

// Both halves are exact, so the sum is rounded once.
fn unsignedToFloat(bits: int) -> float {
  float(unsignedShift(bits, 16)) * 65536 + float(bits & 65535)
}

fn floatToUnsigned(x: float) -> int {
  int(x < 2147483648.0 ? x : x - 4294967296.0)
}
