surface Sequins {
  param density: float = 24 in 1..400;
  param tilt: float = 0.35 in 0..1;
  param roughness: float = 0.02 in 0.001..1;
  param cloth: color = #5a0a1e;

  let sequin = scatter(uv * density, reach: 0.4, jitter: 0.3);

  layer fabric { cloth.rgb * (ambient + diffuse(normal)) }

  layer glints blend add opacity step(sequin.distance, 0.35) {
    let lean = (hash2(sequin.cell) * 2 - 1) * tilt;
    specular(normalize(normal + lean.x * tangent + lean.y * bitangent), roughness)
  }
}
