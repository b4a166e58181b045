// Random numbers that are the same on every target. Two 12-bit words go through a Feistel network.
// No step passes 2^24, so targets with only floats get the same bits as those with integers.

// The middle bits of a square depend on the most bits of the word.
fn stir(word: int, other: int) -> int {
  (other + ((word * word) >> 7)) & 4095
}

fn stir(word: ivec4, other: ivec4) -> ivec4 {
  (other + ((word * word) >> 7)) & 4095
}

// The seed enters each round differently, so that another seed is no shifted copy. Only a key's low
// 12 bits count, and each round drops the rest.
fn keysOf(seed: int) -> ivec3 {
  (seed & 4095) * ivec3(1303, 1597, 821) + ivec3(3469, 2531, 1187)
}

// A third coordinate changes the keys, in other proportions than the seed does.
const DEPTH_KEYS = ivec3(1013, 397, 1741);

fn keysAt(depth: int, keys: ivec3) -> ivec3 {
  keys + (depth & 4095) * DEPTH_KEYS
}

// The coordinates are spread out first, since the squares of small numbers mix nothing.
fn hashBits(cell: ivec2, keys: ivec3) -> ivec2 {
  let at = cell & 4095;
  let x = (keys.x - at.x * 1565) & 4095;
  let a = stir(x, at.y * 1237 + keys.y);
  let b = stir(a, x + keys.z);
  let c = stir(b, a);
  ivec2(stir(c, b), c)
}

fn hashBits(cell: ivec3, keys: ivec3) -> ivec2 {
  hashBits(cell.xy, keysAt(cell.z, keys))
}

// The second word of `hashBits` for four cells. Noise needs no more, so it saves the last round.
// Columns, rows and depths are in 0..4096.
fn fourWords(columns: ivec4, rows: ivec4, keysX: ivec4, keysY: ivec4, keysZ: ivec4) -> ivec4 {
  let x = (keysX - columns * 1565) & 4095;
  let a = stir(x, rows * 1237 + keysY);
  stir(stir(a, x + keysZ), a)
}

fn fourWords(columns: ivec4, rows: ivec4, keys: ivec3) -> ivec4 {
  fourWords(columns, rows, keys.xxxx, keys.yyyy, keys.zzzz)
}

fn fourWords(columns: ivec4, rows: ivec4, depths: ivec4, keys: ivec3) -> ivec4 {
  let keysX = keys.x + depths * DEPTH_KEYS.x;
  fourWords(columns, rows, keysX, keys.y + depths * DEPTH_KEYS.y, keys.z + depths * DEPTH_KEYS.z)
}

// Two more words, unrelated to either of these.
fn nextBits(bits: ivec2) -> ivec2 {
  let a = stir(bits.x, bits.y * 1237 + 1931);
  ivec2(a, stir(a, bits.x * 2531 + 709))
}

// A lattice coordinate, brought into a period. The half keeps an inexact division off the boundary.
fn tiled(cell: float, period: float) -> int {
  int(floor(period > 0 ? mod(cell + 0.5, period) : cell))
}

fn tiled(cell: vec2, period: vec2) -> ivec2 {
  ivec2(tiled(cell.x, period.x), tiled(cell.y, period.y))
}

fn tiled(cell: vec3, period: vec3) -> ivec3 {
  ivec3(tiled(cell.xy, period.xy), tiled(cell.z, period.z))
}

/// A random number in 0..1 for the cell that holds a point.
///
/// Cells are one unit wide. The pattern repeats every 4096 cells, and every 4096 seeds.
fn hash(cell: vec2, seed: int = 0) -> float {
  hash2(cell, seed).x
}

/// A random number in 0..1 for the whole number at or below `cell`.
@inline
fn hash(cell: float, seed: int = 0) -> float {
  hash(vec2(cell, 0), seed)
}

/// A random number in 0..1 for a cell of space.
fn hash(cell: vec3, seed: int = 0) -> float {
  hash2(cell, seed).x
}

/// Two unrelated random numbers in 0..1 for a cell. The first is `hash`.
fn hash2(cell: vec2, seed: int = 0) -> vec2 {
  (vec2(hashBits(ivec2(floor(cell)), keysOf(seed))) + 0.5) / 4096
}

/// Two unrelated random numbers in 0..1 for a cell of space.
fn hash2(cell: vec3, seed: int = 0) -> vec2 {
  (vec2(hashBits(ivec3(floor(cell)), keysOf(seed))) + 0.5) / 4096
}

/// Three unrelated random numbers in 0..1 for a cell. The first two are `hash2`.
fn hash3(cell: vec2, seed: int = 0) -> vec3 {
  let bits = hashBits(ivec2(floor(cell)), keysOf(seed));
  (vec3(bits, nextBits(bits).x) + 0.5) / 4096
}

/// Three unrelated random numbers in 0..1 for a cell of space.
fn hash3(cell: vec3, seed: int = 0) -> vec3 {
  let bits = hashBits(ivec3(floor(cell)), keysOf(seed));
  (vec3(bits, nextBits(bits).x) + 0.5) / 4096
}
