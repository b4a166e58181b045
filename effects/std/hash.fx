// Random numbers that are the same on every target. Two 12-bit words go through a Feistel network.
// No step passes 2^24, so targets with only floats get the same bits as those with integers.

fn stir(word: int, other: int, key: int) -> int {
  (other + key + ((word * word) >> 5)) & 4095
}

// The seed enters each round differently, so that another seed is no shifted copy.
fn hashBits(cell: vec2, seed: int) -> ivec2 {
  let at = ivec2(floor(cell)) & 4095;
  let key = seed & 4095;
  let a = stir(at.x, at.y, key * 1597 + 2531);
  let b = stir(a, at.x, key * 821 + 1187);
  let c = stir(b, a, key * 1303 + 3469);
  ivec2(stir(c, b, key * 467 + 709), c)
}

// One more word, unrelated to either of the two.
fn nextBits(bits: ivec2) -> int {
  stir(bits.x, bits.y, 1931)
}

/// A random number in 0..1 for the cell that holds a point.
///
/// Cells are one unit wide. The pattern repeats every 4096 cells, and every 4096 seeds.
fn hash(cell: vec2, seed: int = 0) -> float {
  (float(hashBits(cell, seed).x) + 0.5) / 4096
}

/// A random number in 0..1 for the whole number at or below `cell`.
fn hash(cell: float, seed: int = 0) -> float {
  hash(vec2(cell, 0), seed)
}

/// Two unrelated random numbers in 0..1 for a cell. The first is `hash`.
fn hash2(cell: vec2, seed: int = 0) -> vec2 {
  (vec2(hashBits(cell, seed)) + 0.5) / 4096
}

/// Three unrelated random numbers in 0..1 for a cell. The first two are `hash2`.
fn hash3(cell: vec2, seed: int = 0) -> vec3 {
  let bits = hashBits(cell, seed);
  (vec3(bits, nextBits(bits)) + 0.5) / 4096
}
