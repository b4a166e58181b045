/// Water for a level, finely divided sheet: waves, a bed that shows through, and foam at the shore.
surface Water on ground {
  group "Waves" {
    /// How high the waves are.
    param height: float = 0.05 in 0..0.5;
    /// How far apart the longest are.
    param wavelength: float = 2.4 in 0.5..20;
    /// How steep the ripples on them are.
    param ripples: float = 0.22 in 0..1;
    /// How many of the longest waves pass each second.
    param speed: float = 0.25 in 0..2;
    /// How blurred the reflections are.
    param roughness: float = 0.12 in 0.05..1;
  }
  group "Depth" {
    /// What the bed is tinted, through `clarity` of water.
    param shallow: color = #38d0c8;
    param deep: color = #05507c;
    /// How far the eye sees into it. At 0 it does not read the scene, and has no bed and no shore.
    param clarity: float = 1 in 0..10;
    /// How far the waves bend the bed.
    param refraction: float = 0.5 in 0..2;
    /// How bright the net of light on the bed is.
    param caustics: float = 1 in 0..3;
    /// How far away it mirrors things that are on the screen. Beyond that it mirrors the environment.
    param mirror: float = 5 in 0..20;
  }
  group "Foam" {
    /// How deep the water is where the shore's foam ends.
    param surf: float = 0.2 in 0.01..1;
    /// How much foam the crests carry.
    param whitecaps: float = 0.25 in 0..1;
  }

  let p = position / wavelength;

  // The slope along each axis, and the height. Each wave has a sharp crest and a wide trough.
  let swell = {
    var sum = vec4(0);
    for way in [vec3(0.8, 0.3, 0.5), vec3(-0.3, 0.9, 1.4), vec3(2.2, -1, -0.7), vec3(1.7, 2, 2.9)] {
      let angle = TAU * cycle(speed * sqrt(length(way)), -dot(p, way));
      let crest = exp(sin(angle) - 1);
      sum += vec4(-TAU * way * crest * cos(angle) / wavelength, crest - 0.466) / length(way);
    }
    sum
  };

  displace { normal * swell.w * height }

  // The first thing on the screen that a ray from here meets, or clear.
  fn trace(ray: vec3) -> vec4 {
    // Neighbouring pixels tell how fast the ray crosses the screen, and how fast it recedes.
    let steps = inverse(mat3(dFdx(position), dFdy(position), view)) * ray;
    let here = vec3(screenUv, depth);
    let pace = dFdx(here) * steps.x + dFdy(here) * steps.y - vec3(0, 0, steps.z);
    let stride = pace * vec3(depth, depth, 1) * (mirror / 256);
    var met = vec2(0, 1);
    for i in 1..17 {
      let far = depth + stride.z * (i * i);
      let at = screenUv + stride.xy * (i * i / far);
      // The ray has left by the top, or passed the eye.
      if at.y > 1 && pace.y > 0 || far <= 0 {
        break;
      }
      let past = far - sceneDepth(at);
      if past > 0 && past < mirror / 70 * i {
        met = at;
        break;
      }
    }
    met.y < 1 ? sceneColor(met) * vec4(1, 1, 1, smoothstep(1, 0.9, met.y)) : vec4(0)
  }

  layer water {
    // Ripples too small to see turn into roughness, which does not shimmer.
    let far = smoothstep(0.3, 2.5, length(fwidth(p)) * vec3(23, 7, 1.5));
    // The ripples ride on the waves.
    let q = p + swell.xyz * 0.006 * wavelength;
    // The finest detail lies in a plane, which costs half as much. It leans, so as to suit a waterfall too.
    let flat = q.xz + q.y * vec2(0.6, 0.8);
    let fine = noiseSlope(scroll(flat * 23, vec2(-4, 3) * speed), 1);
    let chop =
      noiseSlope(scroll(q * 7, vec3(1.5, 2, 1) * speed)) * (1 - far.y) +
      vec3(fine.x, dot(fine, vec2(0.6, 0.8)), fine.y) * 0.8 * (1 - far.x);
    let rough = roughness + ripples * dot(far, vec3(0.3));
    let n = tilted(swell.xyz * height * (1 - far.z) + chop * ripples);

    // How much water the eye looks through, and what lies at the end of it.
    var thickness = 100;
    var bed = vec3(0);
    if clarity > 0 {
      thickness = clamp(sceneDepth(screenUv) - depth, 0, 100);
      let lean = vec2(dot(n, tangent), dot(n, bitangent));
      let bent = screenUv + lean * refraction * min(thickness, 1) / depth;
      // What stands in front of the water must not show in it.
      let behind = min(sceneDepth(bent) - depth, 100);
      let path = behind > 0 ? behind : thickness;
      // Where noise crosses its middle, it draws a net. A deep bed is too dark to show it.
      var lit = 1;
      if path < 12 * clarity {
        let knots =
          noise3(scroll((p - view * path / wavelength) * 9, vec3(0, 2.5, 0) * speed)) - 0.5;
        let net = dot(exp(-abs(knots + 0.02 * chop) * 28), vec3(0.6));
        lit += caustics * (net * net - 0.15) * smoothstep(0, 0.4, path);
      }
      let filtered = pow(max(shallow.rgb, 0.001) * 0.7, vec3(path / clarity));
      bed = sceneColor(behind > 0 ? bent : screenUv).rgb * lit * filtered;
    }
    let murk = 1 - exp(-thickness / max(clarity, 0.001));

    // Foam is a lace of bubbles, which fills in as there is more of it.
    let shore = linearstep(surf, 0, thickness * dot(view, normal));
    let rollers = shore * (0.75 + 0.3 * wave(speed, shore * 2.5));
    let froth = max(rollers, smoothstep(0.1, 1.3, swell.w) * whitecaps * 1.5);
    let lace = turbulence(scroll(flat * 24, vec2(0.6, 0.8) * speed), 3, gain: 0.75);
    let foam = smoothstep(0, 0.45, froth * 0.9 - lace + 0.05) * smoothstep(0, 0.3, froth);

    // Light comes through the crests, most of all where they face the eye.
    let glow = smoothstep(-0.8, 2, swell.w * 0.6 + 4 * dot(n - normal, view));
    let body = mix(deep.rgb, shallow.rgb * 0.6, glow * glow) * murk;

    // `pbr` mirrors the environment, so where the ray meets something that is taken away again.
    let ray = reflect(-view, n);
    let met = clarity > 0 && mirror > 0 ? trace(ray) : vec4(0);
    let swapped =
      met.a > 0 ? (met.rgb - environment(ray, rough)) * met.a * max(0.9 - rough, 0) : vec3(0);
    let seen = mix(bed, swapped, fresnel(n)) * (1 - foam);
    let lit = pbr(mix(body, vec3(0.9), foam), roughness: mix(rough, 0.7, foam), normal: n);
    vec4(seen + lit, smoothstep(0, 0.02, thickness))
  }
}
