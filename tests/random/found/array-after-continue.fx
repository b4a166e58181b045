// FXC took the arrays that are filled after this program's `continue` for uninitialised.
struct Pair { point: vec2, s: int, smooth: bool }
struct Bag { half: [float; 3], line: Pair }
var here = ivec2(pixel);
// Costly enough for the optimiser to move, share and skip.
fn churn(x: float) -> float {
  var v = vec4(x, 1, -x, 2);
  for turn in 0..3 { v = mod(v.yzwx * 3 + v + turn, 8) - 4; }
  v.x
}
var trace = float(here.x + 2 * here.y);
var P = (ivec2(((here.y % 2 == 0) ? vec2(1.0, 0.5) : vec2(float(here.x - 4), (-1.25)))) % 9);
fn mul(half: vec4, s: vec2) -> vec2 {
{ var turns = 0; while ({ turns += 1; turns < 4 } && (if ((here.x > 3) && true) {
P.yx = ((((~ivec2(s)) / ((((if false {
(false)
} else { (here.x == here.y) }) ? ((ivec2((here.x - 3), P.x) - ivec2(here.y, (here.x - 3))) % 9) : (max(P, P.yx) % 9)) & 15) - 8)) & 15) - 8);
((false == (here.y % 2 == 0)))
} else { (half.wy == vec2(s.y, 0.0)) })) {
for _Time in [half.a, half.a, half.a] {
var pass = (((if true {
((abs(P.x) % 9))
} else { (((P[int(-3)] - int(0)) & 15) - 8) }) & 15) - 8);
trace = mod(trace * 3 + dot(vec2(P), vec2(vec4(1, 3, 5, 7))), 8);
}
for __x in 0..3 {
var linear = ((P * ((P.yx * P.yx) % 9)) % 9);
trace = mod(trace * 3 + dot(vec2(s), vec2(vec4(1, 3, 5, 7))), 8);
}
trace = mod(trace * 3 + dot(vec2(s), vec2(vec4(1, 3, 5, 7))), 8);
} };
var i = (mod(floor([s[P[(here.x - 3)]], half[P.x], s.y][(P.x & 6)] * 4) / 4, 8) - 4);
i = (mod(floor(mix(churn((mod(floor(determinant(mat2(s, vec2(1.0, 0.5))) * 4) / 4, 8) - 4)), churn((mod(floor((true ? s[int(1)] : (-1.25)) * 4) / 4, 8) - 4)), ([half[P[int(2)]], i, s[P[int(0)]]] != [i, s[P[int(1)]], i])) * 4) / 4, 8) - 4);
if ((!(here.x > 3)) ? (i == i) : (P.yx == P.yx)) {
if ((false ? (here.y % 2 == 0) : false) ? (false || false) : (if false {
let half = (((here.x == here.y) ^^ (here.x > 3)) || any(lessThan(half.rgb, half.rgb)));
(all(lessThan(vec3(s, 3.0), vec3(vec2(0.0, 0.5), s[int(0)]))))
} else { (here.x > 3) })) { return (mod(floor(min(vec2(i, half[int(2)]), vec2((float(here.y) / 2), i)) * 4) / 4, 8) - 4); }
for i in [half[P.x], half[P[int(-3)]], i] {
if ((half.a == half.a) && ((here.x == here.y) ? (here.x == here.y) : (here.y % 2 == 0))) { continue; }
if ((here.x > 3) ? ([i, s[here.y], half.a] != [i, half[(here.x - 3)], float(here.x - 4)]) : (false == (here.x == here.y))) { continue; }
trace = mod(trace * 3 + dot(vec2(s), vec2(vec4(1, 3, 5, 7))), 8);
}
for constructor in [(float(here.y) / 2), 0.0, s[P[int(1)]]] {
if (if ((here.x > 3) ? true : true) {
var N = [(mod(floor(mod(vec2(i, s.y), -4) * 4) / 4, 8) - 4), (mod(floor(((here.x == here.y) ? vec2(half.a, (float(here.y) / 2)) : s) * 4) / 4, 8) - 4)];
((true || true))
} else { ((here.x - 3) < P[here.y]) }) { return (mod(floor((if (here.x == here.y) {
((mod(floor(mod(vec2(half[int(2)], half.a), 2) * 4) / 4, 8) - 4))
} else { s }) * 4) / 4, 8) - 4); }
let _ = (((here.x > 3) ? true : (here.x == here.y)) ? [s.yx, half.wy] : [vec2(half.a, s[here.y]), s.yx]);
trace = mod(trace * 3 + dot(vec4(half), vec4(vec4(1, 3, 5, 7))), 8);
}
trace = mod(trace * 3 + dot(vec2(s), vec2(vec4(1, 3, 5, 7))), 8);
}
((mod(floor(sign(vec2(i, (float(here.y) / 2))) * 4) / 4, 8) - 4))
}
fn noise(inout output: bool, sample: [float; 3]) {

}
effect Random {
param a_2: float = 1.5;
param u_time: int = -2;
let surface = (mod(floor(((mod(floor(((here.x > 3) ? vec3(vec2(float(here.x - 4), 3.0), a_2) : vec3(vec2(0.5, (float(here.y) / 2)), a_2)) * 4) / 4, 8) - 4) * (mod(floor((false ? a_2 : (-1.25)) * 4) / 4, 8) - 4)) * 4) / 4, 8) - 4);
fn comp(half: float) -> float {
var opacity = (mod(floor(pow((mod(floor(sign(surface) * 4) / 4, 8) - 4), 3) * 4) / 4, 8) - 4);
mul((mod(floor(abs(vec4(opacity, opacity.x)) * 4) / 4, 8) - 4), (mod(floor(mod(surface.zx, -4) * 4) / 4, 8) - 4));
if (if ([(-1.25), surface.x, surface.x] == [opacity[int(0)], half, surface.x]) {
mul((mod(floor(clamp(vec4(vec3(vec2(1.0, 1.0), 0.5), half), opacity[P.x], vec4(opacity, half)) * 4) / 4, 8) - 4), (mod(floor(((here.y % 2 == 0) ? vec2(opacity[here.y], (float(here.y) / 2)) : surface.zx) * 4) / 4, 8) - 4));
(((here.y % 2 == 0) ? (here.x > 3) : (here.x == here.y)))
} else { (int(-3) == u_time) }) { return (mod(floor(float((here.x == here.y)) * 4) / 4, 8) - 4); }
((mod(floor(((here.x == here.y) ? (mod(floor(step(float(here.x - 4), 0.0) * 4) / 4, 8) - 4) : (mod(floor(opacity[P.x] * 4) / 4, 8) - 4)) * 4) / 4, 8) - 4))
}
layer first {
mul((mod(floor((false ? vec4(surface.x, vec2(float(here.x - 4), float(here.x - 4)), P[int(2)]) : vec4(vec3(vec2(0.5, 0.5), (-1.25)), surface.x)) * 4) / 4, 8) - 4), (mod(floor(roundEven(surface.zx) * 4) / 4, 8) - 4));
{ var turns = 0; while ({ turns += 1; turns < 4 } && ((a_2 * 3.0) < float(P[P[int(-3)]]))) {
mul((mod(floor((-vec4(surface, surface.x)) * 4) / 4, 8) - 4), (mod(floor(clamp(surface.zx, a_2, surface.zx) * 4) / 4, 8) - 4));
for a in [a_2, a_2, a_2] {
trace = mod(trace * 3 + dot(vec2(P), vec2(vec4(1, 3, 5, 7))), 8);
}
trace = mod(trace * 3 + dot(vec2(P), vec2(vec4(1, 3, 5, 7))), 8);
} };
var a = a_2;
fract(vec3(churn(here.y) + dot(vec2(P), vec2(vec4(1, 3, 5, 7))) + float(u_time) + float(a), churn(here.y) + float(a_2) + dot(vec3(surface), vec3(vec4(1, 3, 5, 7))), trace) / 8)
}
}
