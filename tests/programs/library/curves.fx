/// Easing, motion and colour, in bands from the bottom up.
effect Curves {
  param power: float = 3 in 1..5;

  fn band(which: int, t: float) -> vec3 {
    let tint = palette(t);
    if which == 0 {
      return vec3(easeIn(t, power), easeOut(t, power), easeInOut(t));
    }
    if which == 1 {
      return vec3(easeBack(t), easeElastic(t), easeBounce(t)) * 0.7;
    }
    if which == 2 {
      return vec3(easeSine(t), linearstep(0.8, 0.1, t), remap(t, 0.2, 0.7, 0.9, 0.1));
    }
    if which == 3 {
      return vec3(pulse(0.4, 0.3, t), cycle(0.1, t / 2 + 0.2), 0.5 + wave(0.3, scroll(t, 0.2)) / 2);
    }
    if which == 4 {
      return (fromHsv(vec3(t, 0.8, 0.9)) + toHsv(vec3(t / 2 + 0.3, 0.9, 0.2))) / 2;
    }
    if which == 5 {
      return toSrgb(mixOklab(toLinear(#ff4020.rgb), fromOklab(toOklab(tint) * 0.9), 0.5) + 0.1);
    }
    if which == 6 {
      return toSrgb(toLinear(ramp(t, #f00, #0f8, #00f) + ramp(t, #000, #840, #048, #444)) / 2).rgb;
    }
    expose(tint * 2) * luminance(tint)
  }

  layer bands { band(int(pixel.y) % 8, uv.x * 1.2 - 0.1) }
}
