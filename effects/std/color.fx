fn linearChannel(x: float) -> float {
  x <= 0.04045 ? x / 12.92 : pow((x + 0.055) / 1.055, 2.4)
}

fn srgbChannel(x: float) -> float {
  x <= 0.0031308 ? x * 12.92 : pow(x, 1 / 2.4) * 1.055 - 0.055
}

/// An sRGB colour as linear light.
fn toLinear(color: vec3) -> vec3 {
  vec3(linearChannel(color.r), linearChannel(color.g), linearChannel(color.b))
}

/// An sRGB colour as linear light. Alpha stays as it is.
fn toLinear(color: vec4) -> vec4 {
  vec4(toLinear(color.rgb), color.a)
}

/// Linear light as an sRGB colour.
fn toSrgb(color: vec3) -> vec3 {
  vec3(srgbChannel(color.r), srgbChannel(color.g), srgbChannel(color.b))
}

/// Linear light as an sRGB colour. Alpha stays as it is.
fn toSrgb(color: vec4) -> vec4 {
  vec4(toSrgb(color.rgb), color.a)
}
