/// The light that a matt surface with the unit normal `n` gathers.
///
/// Lights behind the true surface give nothing, however far `n` leans.
fn diffuse(n: vec3) -> vec3 {
  var sum = vec3(0);
  for light in lights {
    if dot(normal, light.direction) > 0 {
      sum += light.color * max(dot(n, light.direction), 0);
    }
  }
  sum
}

/// The highlights on a shiny surface with the unit normal `n`: Blinn-Phong, to the power 8 / roughness.
///
/// Lights behind the true surface give nothing, however far `n` leans.
fn specular(n: vec3, roughness: float) -> vec3 {
  let sharpness = 8 / clamp(roughness, 0.00001, 1000);
  var sum = vec3(0);
  for light in lights {
    if dot(normal, light.direction) > 0 {
      sum += light.color * pow(max(dot(n, normalize(light.direction + view)), 0), sharpness);
    }
  }
  sum
}
