// Formulas for WebGL, WebGPU and three.js, which work as those of `pipeline.fx` do.

// `depthRange` has the distances that a depth map stores as 0 and as 1, so reversed depth has the
// far one first. Its `z` is 0 under perspective, 1 where the map is linear, and 2 where logarithmic.
fn mapDepth(storedDepth: float, depthRange: vec3, noDepth: float) -> float {
  var apart = 1 / mix(1 / depthRange.x, 1 / depthRange.y, storedDepth);
  if depthRange.z == 1 {
    apart = mix(depthRange.x, depthRange.y, storedDepth);
  }
  if depthRange.z == 2 {
    apart = pow(1 + depthRange.y, storedDepth) - 1;
  }
  storedDepth == (depthRange.x < depthRange.y ? 1 : 0) ? noDepth : apart
}

// A page's pictures have eight bits a channel, so green can hold eight more. Grey and plain red are
// read as they are.
fn storedDepth(storedTexel: vec4) -> float {
  storedTexel.r + (storedTexel.g - storedTexel.b) / 255
}

// For a map of the screen whose rows count from the top.
fn mapPlace(lookupPlace: vec2) -> vec2 {
  vec2(lookupPlace.x, 1 - lookupPlace.y)
}

fn mapTexel(mapPlace: vec2, mapSize: vec2) -> ivec2 {
  ivec2(clamp(mapPlace * mapSize, vec2(0), mapSize - 1))
}

// An environment map's levels are blurred for even steps of roughness.
fn mapLevel(probeRoughness: float, environmentLevels: float) -> float {
  probeRoughness * (environmentLevels - 1)
}

// With a sampler that clamps, this mirrors.
fn foldedPlace(lookupPlace: vec2) -> vec2 {
  1 - abs(fract(lookupPlace * 0.5) * 2 - 1)
}

// For a texture whose sampler cannot be set. `emulated.x` is 1 to repeat, 2 to clamp and 3 to mirror,
// and `emulated.y` is 1 for the nearest texel.
fn emulatedPlace(lookupPlace: vec2, foldedPlace: vec2, mapSize: vec2, emulated: vec2) -> vec2 {
  let wrapped = emulated.x == 1 ? fract(lookupPlace) : emulated.x == 3 ? foldedPlace : lookupPlace;
  let at = clamp(wrapped * mapSize, vec2(0.5), mapSize - 0.5);
  (emulated.y == 1 ? floor(at) + 0.5 : at) / mapSize
}

// For a host that is given linear light, and shows sRGB.
fn srgbColor(color: vec4) -> vec4 {
  toSrgb(color)
}

// Into the camera's space.

fn probeInEye(probeDirection: vec3, viewMatrix: mat4) -> vec3 {
  normalize((viewMatrix * vec4(probeDirection, 0)).xyz)
}

fn movedInEye(eyePoint: vec3, offset: vec3, viewMatrix: mat4) -> vec3 {
  eyePoint + (viewMatrix * vec4(offset, 0)).xyz
}

// A vertex has no neighbours to show how `uv` runs. Where its mesh has no tangents, this one goes
// round the y axis, as `uv.x` does on a plane, a sphere and a cylinder.
fn localTangent(givenTangent: vec4, localNormal: vec3) -> vec4 {
  let east = localNormal.xz == vec2(0) ? vec3(1, 0, 0) : vec3(localNormal.z, 0, -localNormal.x);
  givenTangent.xyz == vec3(0) ? vec4(normalize(east), 1) : givenTangent
}
