// Functions that the compiler calls on its own account.

// A colour over the picture so far, both with straight alpha.
@identityWhenZero(alpha)
fn over(below: vec4, color: vec3, alpha: float) -> vec4 {
  let total = alpha + below.a * (1 - alpha);
  vec4(mix(below.rgb, color, total > 0 ? alpha / total : 0), total)
}

// The same where the picture may be infinite, which must not show through an alpha of 1.
@identityWhenZero(alpha)
fn covered(below: vec4, color: vec3, alpha: float) -> vec4 {
  over(vec4(alpha < 1 ? below.rgb : vec3(0), below.a), color, alpha)
}

@identityWhenZero(alpha)
fn covered(below: vec3, color: vec3, alpha: float) -> vec3 {
  mix(alpha < 1 ? below : vec3(0), color, alpha)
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

// Between a left-handed world, such as Unity's, and Spangle's right-handed one.
fn mirrored(v: vec3) -> vec3 {
  vec3(v.xy, -v.z)
}

// Between counting an image's rows from the bottom, as Spangle does, and from the top.
fn flipped(p: vec2) -> vec2 {
  vec2(p.x, 1 - p.y)
}

fn flipped(at: ivec2, size: ivec2) -> ivec2 {
  ivec2(at.x, size.y - 1 - at.y)
}

// A little more than 60, so that the time of step k, which is k / 60 rounded, gives k again.
fn frameAt(seconds: float) -> int {
  int(seconds * 60.000015)
}

fn stepTime(seconds: float) -> float {
  frameAt(seconds) / 60.0
}

fn bufferSize(picture: vec2, scale: vec2, size: vec2) -> vec2 {
  max(floor(picture * scale + size), 1)
}

// `mod`, where the divisor may be 0.
fn modOrSame(x: float, y: float) -> float {
  y == 0 ? x : mod(x, y)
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

// How far along a grid's two axes the next pixel lies: to the right, and then above. Its derivatives
// are the grid's own, and `raster` counts from the top.
fn gridPerPixel(raster: vec3) -> mat2 {
  let a = dFdx(raster);
  let b = dFdy(raster);
  let area = a.x * b.y - a.y * b.x + 1e-20;
  mat2(b.y / area, -a.y / area, b.x / area, -a.x / area)
}
