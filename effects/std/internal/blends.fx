// The blend modes, by name: what `color` becomes over an opaque `below`. All but `add` and
// `subtract` follow the W3C's Compositing and Blending. A function of floats serves each channel.

fn add(below: vec3, color: vec3) -> vec3 {
  below + color
}

fn subtract(below: vec3, color: vec3) -> vec3 {
  max(below - color, 0)
}

fn multiply(below: vec3, color: vec3) -> vec3 {
  below * color
}

fn screen(below: vec3, color: vec3) -> vec3 {
  below + color - below * color
}

fn overlay(below: float, color: float) -> float {
  hardLightChannel(color, below)
}

fn darken(below: vec3, color: vec3) -> vec3 {
  min(below, color)
}

fn lighten(below: vec3, color: vec3) -> vec3 {
  max(below, color)
}

fn colorDodge(below: float, color: float) -> float {
  below == 0 ? 0 : color >= 1 ? 1 : min(1, below / (1 - color))
}

fn colorBurn(below: float, color: float) -> float {
  below == 1 ? 1 : color <= 0 ? 0 : 1 - min(1, (1 - below) / color)
}

fn hardLight(below: float, color: float) -> float {
  hardLightChannel(below, color)
}

fn softLight(below: float, color: float) -> float {
  let lifted = below <= 0.25 ? ((16 * below - 12) * below + 4) * below : sqrt(below);
  below + (2 * color - 1) * (color <= 0.5 ? below * (1 - below) : lifted - below)
}

fn difference(below: vec3, color: vec3) -> vec3 {
  abs(below - color)
}

fn exclusion(below: vec3, color: vec3) -> vec3 {
  below + color - 2 * below * color
}

fn hue(below: vec3, color: vec3) -> vec3 {
  withLuma(withChroma(color, chromaOf(below)), lumaOf(below))
}

fn saturation(below: vec3, color: vec3) -> vec3 {
  withLuma(withChroma(below, chromaOf(color)), lumaOf(below))
}

fn color(below: vec3, color: vec3) -> vec3 {
  withLuma(color, lumaOf(below))
}

fn luminosity(below: vec3, color: vec3) -> vec3 {
  withLuma(below, lumaOf(color))
}
