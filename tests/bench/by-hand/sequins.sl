// The look of effects/sequins.fx as one would write it straight in RSL: with the renderer's own
// cellnoise, diffuse and specular, and in camera space. Only the random numbers differ.

#define width(x) (abs(Du(x) * du) + abs(Dv(x) * dv))

surface sequins(
    float density = 32, aspect = 2, size = 0.76, positionScatter = 1, normalScatter = 0.36;
    float roughness = 0.05, square = 0, seed = 0;
    // The effect's colours to the power 2.2, which the end of the shader undoes.
    color metal = color(0.694, 0.0055, 0.041);
    color glint = color(1, 0.701, 0.536);
    color cloth = color(0.036, 0.0003, 0.002);
    // The scene sets these, of which only `linearOutput` matters here.
    float seconds = 0, resolution_x = 0, resolution_y = 0, snapToPixels = 0, linearOutput = 1;
) {
    uniform float columns = round(density * aspect);
    uniform float radius = size / 2;
    uniform float room = (0.9 - size) * positionScatter;
    uniform float shiftX[3] = { 0.5, 0, 0.5 };
    uniform float shiftY[3] = { 0, 0.35, 0.65 };

    float ss = s * columns, tt = (1 - t) * density;
    float edge = (width(ss) + width(tt)) * 0.7;
    float far = smoothstep(0.15, 0.7, edge), soft = clamp(edge, 0.02, 0.12);

    float leanX = 0, leanY = 0, shown = 0, bare = 1;
    uniform float sheet;
    for (sheet = 0; sheet < 3; sheet += 1) {
        float x = ss + shiftX[sheet], y = tt + shiftY[sheet];
        color chance = cellnoise(point(mod(x, columns), y, seed * 3 + sheet));
        x = mod(x, 1) - 0.5 - (mod(comp(chance, 0) * 64, 1) - 0.5) * room;
        y = mod(y, 1) - 0.5 - (mod(comp(chance, 1) * 64, 1) - 0.5) * room;
        float r = sqrt(x * x + y * y);
        float rim = r - radius;
        if (square != 0) {
            float c = cos(comp(chance, 2) * 2 * PI), n = sin(comp(chance, 2) * 2 * PI);
            float a = abs(x * c - y * n) - radius * 0.62, b = abs(y * c + x * n) - radius * 0.62;
            rim = length(vector(max(a, 0), max(b, 0), 0)) + min(max(a, b), 0) - radius * 0.14;
        }
        float clear = smoothstep(0, 0.05, rim);
        shown *= clear;
        bare *= clear;
        float cover = clamp(0.5 - (rim + 0.01) / soft, 0, 1);
        if (cover > shown) {
            leanX = (comp(chance, 0) * 2 - 1) * normalScatter + x / radius * 0.09;
            leanY = (comp(chance, 1) * 2 - 1) * normalScatter + y / radius * 0.09;
        }
        shown += cover * clamp(0.5 - (radius * 0.14 - r) / soft, 0, 1);
    }

    normal Nf = faceforward(normalize(N), I);
    vector V = -normalize(I);
    vector lean = leanX * normalize(dPdu) + leanY * normalize(dPdv);
    normal Nt = normalize(Nf - lean * (1 - far));

    float up = ycomp(vtransform("world", reflect(-V, Nt)));
    uniform float covered = (square != 0 ? 2.29 : PI) * radius * radius;
    uniform float solid = covered * (0.92 - 0.02 / radius), open = 1 - min(covered + 0.17 * radius, 1);
    float blur = far * (2 - far) * (2.67 * normalScatter * normalScatter + 0.016), wide = 1 + 12 * blur;
    float walls = 0.6 + 6 * smoothstep(0.2 - 2 * blur, 1 + 1.3 * blur, up)
            + 4 * (1 - smoothstep(0, 0.25 * wide, abs(up + 0.2))) / wide
            + 3 * pow(clamp(1 - Nt . V, 0, 1), 3);
    float spread = max(roughness, 0.001) + blur;
    color around = ambient();
    color mirrored = metal * (around * walls + specular(Nt, V, 0.3 + blur) * (0.45 / (0.3 + blur)))
            + glint * specular(Nt, V, spread) * (3 * roughness / spread);
    Ci = cloth * (around + diffuse(Nf)) * mix(bare, open * open * open, far)
            + mirrored * mix(shown, solid * (1 + open + open * open), far);
    if (linearOutput == 0) {
        Ci = color(pow(comp(Ci, 0), 0.4545), pow(comp(Ci, 1), 0.4545), pow(comp(Ci, 2), 0.4545));
    }
    Oi = Os;
    Ci *= Os * Cs;
}
