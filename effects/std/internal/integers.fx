// Integer arithmetic for targets that lack it. Nothing guards this code.

// Integer division on floats. A GPU's quotient can be a hair off, so the remainder checks it.
fn wholeQuotient(a: float, b: float) -> float {
  let guess = floor(abs(a / b));
  let rest = abs(a) - guess * abs(b);
  let size = guess + step(abs(b), rest) - step(rest, -1);
  (a < 0) != (b < 0) ? 0 - size : size
}

fn wholeRemainder(a: float, b: float) -> float {
  // The `clamp` changes no number. Without it, a driver may add `a` to a later sum, which rounds.
  clamp(a - wholeQuotient(a, b) * b, -abs(b), abs(b))
}

// 2 to a whole power in 0..31, exactly, which `exp2` need not give.
fn powerOfTwo(n: float) -> float {
  let low = (mod(n, 2) >= 1 ? 2 : 1) * (mod(n, 4) >= 2 ? 4 : 1) * (mod(n, 8) >= 4 ? 16 : 1);
  low * (mod(n, 16) >= 8 ? 256 : 1) * (n >= 16 ? 65536 : 1)
}

// `a & b & 15 * unit`, where `unit` is a power of two. A bit is set if, with the bits above it
// shifted out, the fraction is a half or more.
fn nibbleInBoth(a: float, b: float, unit: float) -> float {
  let scales = vec4(0.5, 0.25, 0.125, 0.0625) / unit;
  let bits = step(0.5, min(fract(a * scales), fract(b * scales)));
  (bits.x + bits.y * 2 + bits.z * 4 + bits.w * 8) * unit
}

// `a & b`, `a | b` and `a ^ b`, in 0..65535.
fn bitsInBoth(a: float, b: float) -> float {
  let low = nibbleInBoth(a, b, 1) + nibbleInBoth(a, b, 16);
  low + nibbleInBoth(a, b, 256) + nibbleInBoth(a, b, 4096)
}

fn bitsInEither(a: float, b: float) -> float {
  a + b - bitsInBoth(a, b)
}

fn bitsInOne(a: float, b: float) -> float {
  a + b - 2 * bitsInBoth(a, b)
}

// A wide integer is a vec2 of its low and high 16 bits, each in 0..65535. No step here passes 2^24
// unless it only scales by a power of two.

// `mod`, for a power of two. A driver may reorder the subtraction in `mod` with the sums round it.
fn lowPart(x: float, unit: float) -> float {
  // The `floor` changes no number. Without it, Mesa factors `unit` out of a later sum, which rounds.
  floor(fract(x / unit) * unit)
}

// Brings both halves into range, and wraps.
fn carried(low: float, high: float) -> vec2 {
  vec2(lowPart(low, 65536), lowPart(high + floor(low / 65536), 65536))
}

fn widen(x: float) -> vec2 {
  carried(x, 0)
}

// From a float near the integer, and any number with the same low 12 bits.
fn widen(near: float, lowBits: float) -> vec2 {
  let wide = widen(near);
  carried(wide.x + lowPart(lowBits - wide.x + 2048, 4096) - 2048, wide.y)
}

// The same bits read as an `int`: the high half takes the sign.
fn wideSigned(a: vec2) -> vec2 {
  vec2(a.x, a.y < 32768 ? a.y : a.y - 65536)
}

fn wideToFloat(a: vec2) -> float {
  a.y * 65536 + a.x
}

// Has the sign of `a - b`.
fn wideOrder(a: vec2, b: vec2) -> float {
  a.y == b.y ? a.x - b.x : a.y - b.y
}

fn wideSum(a: vec2, b: vec2) -> vec2 {
  carried(a.x + b.x, a.y + b.y)
}

fn wideDifference(a: vec2, b: vec2) -> vec2 {
  carried(a.x - b.x, a.y - b.y)
}

// A byte times a half is exact, so `a` is taken a byte at a time.
fn wideProduct(a: vec2, b: vec2) -> vec2 {
  let upper = floor(a / 256);
  let lower = a - upper * 256;
  let middle = upper.x * b.x;
  let crossed = lowPart(lower.x * b.y, 65536) + lowPart(lower.y * b.x, 65536);
  let top = lowPart(upper.x * b.y, 256) + lowPart(upper.y * b.x, 256);
  carried(lower.x * b.x + lowPart(middle, 256) * 256, floor(middle / 256) + crossed + top * 256)
}

fn wideAnd(a: vec2, b: vec2) -> vec2 {
  vec2(bitsInBoth(a.x, b.x), bitsInBoth(a.y, b.y))
}

fn wideOr(a: vec2, b: vec2) -> vec2 {
  a + b - wideAnd(a, b)
}

fn wideXor(a: vec2, b: vec2) -> vec2 {
  a + b - 2 * wideAnd(a, b)
}

// `scale` is 2 to the power of the count.
fn wideShiftLeft(a: vec2, scale: float) -> vec2 {
  carried(a.x * scale, lowPart(a.y * scale, 65536))
}

fn wideShiftRight(a: vec2, scale: float) -> vec2 {
  let low = floor(a.x / scale) + lowPart(floor(a.y * 65536 / scale), 65536);
  vec2(low, lowPart(floor(a.y / scale), 65536))
}

// A quotient that is never too large, however a GPU rounds, and short by a few millionths at most.
fn lowQuotient(a: vec2, b: vec2) -> vec2 {
  widen(floor(wideToFloat(a) / wideToFloat(b) * 0.999998))
}

// Two estimates, the second of what the first left over, are short by at most one.
fn wideQuotient(a: vec2, b: vec2) -> vec2 {
  if max(a.y, b.y) < 64 {
    return widen(wholeQuotient(wideToFloat(a), wideToFloat(b)));
  }
  let first = lowQuotient(a, b);
  let second = wideSum(first, lowQuotient(wideDifference(a, wideProduct(first, b)), b));
  let rest = wideDifference(a, wideProduct(second, b));
  carried(second.x + step(0, wideOrder(rest, b)), second.y)
}

fn wideRemainder(a: vec2, b: vec2) -> vec2 {
  if max(a.y, b.y) < 64 {
    return widen(wholeRemainder(wideToFloat(a), wideToFloat(b)));
  }
  wideDifference(a, wideProduct(wideQuotient(a, b), b))
}

// 1, or -1 for a negative `int`.
fn wideSign(a: vec2) -> float {
  1 - 2 * step(32768, a.y)
}

fn withSign(a: vec2, direction: float) -> vec2 {
  carried(a.x * direction, a.y * direction)
}

fn wideMagnitude(a: vec2) -> vec2 {
  withSign(a, wideSign(a))
}

fn wideSignedQuotient(a: vec2, b: vec2) -> vec2 {
  withSign(wideQuotient(wideMagnitude(a), wideMagnitude(b)), wideSign(a) * wideSign(b))
}

fn wideSignedRemainder(a: vec2, b: vec2) -> vec2 {
  withSign(wideRemainder(wideMagnitude(a), wideMagnitude(b)), wideSign(a))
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
