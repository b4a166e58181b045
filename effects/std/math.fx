/// Half a turn, in radians.
const PI = 3.14159265;

/// A whole turn, in radians.
const TAU = 6.28318531;
