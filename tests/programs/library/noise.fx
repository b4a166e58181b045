/// Every kind of noise, in bands from the bottom up.
effect Noises {
  param seed: int = 2;
  param octaves: int = 3 in 1..6;

  fn band(which: int, p: vec2, q: vec3) -> vec3 {
    let tile = vec3(3, 2, 4);
    if which == 0 {
      return vec3(hash(p, seed), hash(q, seed), hash(p.x)) * 0.5 +
        hash3(p) * 0.25 +
        hash3(q) * 0.25;
    }
    if which == 1 {
      return vec3(noise(p, seed), noise2(p, period: tile.xy)) * 0.8 +
        vec3(hash2(p), hash2(q).y) * 0.2;
    }
    if which == 2 {
      return (noise3(q, seed) + vec3(noise(q, period: tile), simplex(p, seed), simplex(q, seed))) /
        2;
    }
    if which == 3 {
      return vec3(valueNoise(p.x, seed), valueNoise(p, seed, tile.xy), valueNoise(q, seed));
    }
    if which == 4 {
      return vec3(fbm(p, octaves, seed), fbm(q, 2, seed, tile), fbm2(p, 2, gain: 0.7).y);
    }
    if which == 5 {
      return vec3(turbulence(p, 2), ridged(p, 2, seed), (turbulence(q, 1) + ridged(q, 1, 1)) / 2);
    }
    if which == 6 {
      return 0.5 + (noiseSlope(q) + curl(q) + vec3(noiseSlope(p, seed) + curl(p), 0)) / 4;
    }
    let tiled = simplex(p, period: tile.xy) - simplex(q, period: tile);
    0.5 + warp(q, 0.5) - q + vec3(warp(p, 0.5, 2) - p, tiled)
  }

  layer bands {
    // Pixels' centres lie off the borders of cells and bands.
    let p = scroll((floor(pixel) - 30) / 8 + 0.03, vec2(1, -2));
    band(int(pixel.y) % 8, p, scroll(vec3(p, p.x / 2 + 0.01), vec3(0, 0, 0.5)))
  }
}
