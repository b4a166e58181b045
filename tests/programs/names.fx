// Names that mean something in GLSL, HLSL or RSL, and comments that could end a program.

/// Ends */ here? "ENDHLSL" ENDCG \
struct float3 {
  point: float,
  constructor: float,
}

/// #define PI 3 ??/
const PI = 0.25;

fn lerp(a: float, b: float, t: float) -> float {
  a + (b - a) * t * t
}

fn main(s: float, t: float) -> float {
  0.5 * (s + t)
}

fn mix(smooth: float3) -> float {
  mix(smooth.point, smooth.constructor, PI)
}

/// Snø, снег, 雪: </script> \
effect Names {
  /// A "quoted" label, with ENDHLSL and a backslash \
  param s: float = 0.5 in 0..1;
  param Time: float = 0.25;
  param color: color = #4080c0;
  param half: vec2 = vec2(0.1, 0.2);

  let frac = fract(pixel / 16);

  /// */ ENDHLSL \
  layer surface {
    let line = lerp(0, 1, uv.x);
    let gl_FragColor = main(line, s);
    let a = frac.x;
    let step = {
      let a = 1 - a;
      step(0.5, a) * a
    };
    let __x = mix(float3(frac.y, a));
    vec3(gl_FragColor, step * Time + half.y, __x) * color.rgb + half.x
  }
}
