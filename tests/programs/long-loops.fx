// Loops that count in floats, and arrays that a loop fills, or only seems to.
effect LongLoops {
  layer only {
    let cell = ivec2(pixel) / 4;
    var sum = 0;
    for i in -3..(cell.x & 63) {
      if float(i) == 2 {
        continue;
      }
      sum += i / 512.0;
    }
    var whole: [float; 4];
    for i in 0..4 {
      whole[i] = 0.25 * i;
    }
    var partly: [float; 4];
    for i in 0..4 {
      if i > cell.y % 4 {
        break;
      }
      partly[i] = 0.2 + 0.25 * i;
    }
    vec3(fract(sum), whole[cell.x % 4], partly[cell.x % 4])
  }
}
