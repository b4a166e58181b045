// Numbers going into and out of vec3 and vec4, which some targets hold as triples.
struct Lamp {
  tint: vec4,
  aim: vec3,
}

fn turn(inout v: vec4, by: float) -> vec3 {
  v.wzy = v.xyz * by;
  v.ra = v.ar;
  v.zyx
}

fn unused(p: vec3) -> Lamp {
  Lamp(vec4(p.x, p * 0.5), p.zzx)
}

effect Triples {
  layer only {
    let p = vec3(uv, uv.x * uv.y);
    var c = vec4(uv.yx, p.yz);
    var d = turn(c, 0.75) - turn(c, 0.5) * 0.25;
    d.y += c.w;
    d.zx = floor(d.xz * 7) / 7;
    c.rgb = mix(c.gba, d, p);
    c.a = dot(cross(p, d), normalize(c.xyz + 1));

    var lamps = [unused(p), Lamp(vec4(p.y), uv.xyx)];
    let at = int(pixel.x) & 1;
    lamps[at].tint.gb *= uv;
    lamps[1 - at].aim[at] = length(d);
    let m = mat3(uv, p, c);
    let wide = mat4(c, c.wzyx, vec4(0.5), vec4(1, p)) * lamps[0].tint;
    let picked = uv.x > uv.y ? vec4(d, 1) : vec4(m * p, 1);
    c.g = mix(c.r, d.x, 0.3) >= 0.2 ? mix(d.y, c.b, uv.x) : c.g;
    let flags = vec3(lessThan(d, p)) + vec3(ivec3(p * 5) & 3) / 4;
    let sum = clamp(picked, 0.1, 0.9).rgb + wide.yzw + min(lamps[at].aim, 0.6) + step(0.4, p);
    0.5 + 0.4 * sin(sum + flags + (c * 2).wwx + max(p, c.a).zxy / (1 + p))
  }
}
