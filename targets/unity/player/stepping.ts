/** The part of the component that keeps the clock and the buffers' textures, and takes the steps. */
import { FRAME_FACTOR, STEP_RATE, type Sampling } from "../../../grammar/effect.ts";
import type { PrintedBuffer } from "../../buffers.ts";
import { settingText } from "../../code.ts";
import { braces, indent, type Lines } from "../../text.ts";
import { BUFFERS_DEPENDENCY, LIVE } from "../names.ts";

/** What it adds to each of the component's methods, and its own members. */
export interface Stepping {
  readonly enable: Lines;
  readonly disable: Lines;
  readonly update: Lines;
  /** Takes the steps that are due, for `material` and a picture of `size`. It reads and changes `block`. */
  readonly call: string;
  readonly members: readonly Lines[];
}

const WRAPS: Readonly<Record<Sampling["wrap"], string>> = {
  repeat: "Repeat",
  clamp: "Clamp",
  mirror: "Mirror",
};

function record({ texture, scale, size, sampling, changes, keepsTexels }: PrintedBuffer): string {
  const pair = (values: readonly number[]): string =>
    `new Vector2(${values.map((value) => `${settingText(value)}f`).join(", ")})`;
  const fields = [
    `name = "${texture.identifier}"`,
    `scale = ${pair(scale)}`,
    `size = ${pair(size)}`,
    `wrap = TextureWrapMode.${WRAPS[sampling.wrap]}`,
    `isFiltered = ${sampling.filter === "linear"}`,
    `changes = ${changes}`,
    `keepsTexels = ${keepsTexels}`,
  ];
  return `new Buffer { ${fields.join(", ")} },`;
}

const BUFFER = `
sealed class Buffer {
    public string name;
    public Vector2 scale, size;
    public TextureWrapMode wrap;
    public bool isFiltered, changes, keepsTexels;
    public RenderTexture current, spare;
}`.trim();

const STATE = `
CommandBuffer commands;
Material stepper;
double time;
int nextStep;
bool isStale, wasPressed;`.trim();

const RESTART = `
/// <summary>Clears the buffers, and starts again at time 0.</summary>
public void Restart() {
    foreach (Buffer buffer in buffers) {
        DestroyImmediate(buffer.current);
        DestroyImmediate(buffer.spare);
    }
    nextStep = 0;
    // On the very edge of a step, a 60 Hz display's jitter would give frames no step and two in turn.
    time = 0.25 / ${STEP_RATE};
}`.trim();

const FIT = `
// Gives a buffer textures of the right size. What it holds stays in place or is stretched, and is never blended.
void Fit(Buffer buffer, Vector2 picture) {
    int width = Side(picture.x, buffer.scale.x, buffer.size.x);
    int height = Side(picture.y, buffer.scale.y, buffer.size.y);
    RenderTexture old = buffer.current;
    if (old != null && old.width == width && old.height == height) return;
    DestroyImmediate(buffer.spare);
    buffer.current = NewTexture(buffer, width, height);
    buffer.spare = NewTexture(buffer, width, height);
    commands.SetRenderTarget(buffer.current);
    commands.ClearRenderTarget(false, true, Color.clear);
    if (old != null) {
        block.SetTexture("${LIVE.resized}", old);
        block.SetVector("${LIVE.size}", buffer.keepsTexels ? new Vector2(old.width, old.height) : new Vector2(width, height));
        Draw(buffers.Length);
    }
    Flush();
    DestroyImmediate(old);
    isStale = true;
}

static int Side(float picture, float scale, float size) {
    return (int)Mathf.Clamp(Mathf.Floor((float)(picture * scale) + size), 1, SystemInfo.maxTextureSize);
}

static RenderTexture NewTexture(Buffer buffer, int width, int height) {
    // OpenGL ES has no sampler but this one, and there the shader filters by itself.
    bool isFiltered = buffer.isFiltered && SystemInfo.graphicsDeviceType != GraphicsDeviceType.OpenGLES3;
    var texture = new RenderTexture(width, height, 0, RenderTextureFormat.ARGBFloat, RenderTextureReadWrite.Linear) {
        name = buffer.name,
        hideFlags = HideFlags.HideAndDontSave,
        wrapMode = buffer.wrap,
        filterMode = isFiltered ? FilterMode.Bilinear : FilterMode.Point,
        anisoLevel = 0,
    };
    texture.Create();
    return texture;
}

void Draw(int pass) {
    commands.DrawProcedural(Matrix4x4.identity, stepper, pass, MeshTopology.Triangles, 3, 1, block);
}

void Flush() {
    RenderTexture active = RenderTexture.active;
    Graphics.ExecuteCommandBuffer(commands);
    RenderTexture.active = active;
    commands.Clear();
}`.trim();

const NOTICE_CHANGES = `
int lastValues;

// A buffer that follows neither the clock nor the pointer is drawn again only when a parameter changes.
void NoticeChanges() {
    Shader passes = stepper.shader;
    int values = 0;
    for (int i = 0; i < passes.GetPropertyCount(); i++)
        values = unchecked(values * 31 + HashOf(passes.GetPropertyNameId(i), passes.GetPropertyType(i)));
    isStale |= values != lastValues;
    lastValues = values;
}

int HashOf(int id, ShaderPropertyType type) {
    if (type == ShaderPropertyType.Int) return block.HasInteger(id) ? block.GetInteger(id) : stepper.GetInteger(id);
    if (type == ShaderPropertyType.Color || type == ShaderPropertyType.Vector)
        return (block.HasVector(id) ? block.GetVector(id) : stepper.GetVector(id)).GetHashCode();
    if (type != ShaderPropertyType.Texture)
        return (block.HasFloat(id) ? block.GetFloat(id) : stepper.GetFloat(id)).GetHashCode();
    Texture image = block.HasTexture(id) ? block.GetTexture(id) : stepper.GetTexture(id);
    if (image == null) return 0;
    // Nothing tells whether a render texture has been drawn into.
    isStale |= image is RenderTexture;
    return (image, image.updateCount, stepper.GetTextureScale(id), stepper.GetTextureOffset(id)).GetHashCode();
}`.trim();

/** Enough for 10 frames a second. With no limit, a frame that is late would make the next one later. */
const MOST_STEPS = 6;

function step(buffers: readonly PrintedBuffer[], hasStill: boolean): Lines {
  const keepUp = buffers.some(({ hasMemory }) => hasMemory)
    ? [
        `// Below ${STEP_RATE / MOST_STEPS} frames a second the effect slows down.`,
        braces(
          `if (lastStep >= nextStep + ${MOST_STEPS})`,
          `lastStep = nextStep + ${MOST_STEPS - 1};`,
          `time = (lastStep + 0.25) / ${STEP_RATE};`,
        ),
      ]
    : ["// No buffer remembers an earlier step.", "nextStep = Mathf.Max(nextStep, lastStep);"];
  return braces(
    "void Step(Material material, Vector2 picture)",
    "if (stepper == null)",
    indent(
      `stepper = new Material(shader.GetDependency("${BUFFERS_DEPENDENCY}")) { hideFlags = HideFlags.HideAndDontSave };`,
    ),
    "stepper.CopyPropertiesFromMaterial(material);",
    hasStill && "NoticeChanges();",
    "// The device can lose what a render texture holds.",
    "foreach (Buffer buffer in buffers)",
    indent("if (buffer.current == null || !buffer.current.IsCreated()) Restart();"),
    "foreach (Buffer buffer in buffers) Fit(buffer, picture);",
    "// The shader's own `frame`, to the bit.",
    `int lastStep = (int)(float)((float)time * ${FRAME_FACTOR}f);`,
    keepUp,
    "if (nextStep > lastStep) return;",
    braces(
      "for (; nextStep <= lastStep; nextStep++)",
      braces(
        "for (int pass = 0; pass < buffers.Length; pass++)",
        "Buffer buffer = buffers[pass];",
        "if (!buffer.changes && !isStale) continue;",
        "RenderTexture drawn = buffer.spare;",
        "Give(block, new Vector2(drawn.width, drawn.height));",
        `block.SetFloat("${LIVE.time}", (float)(nextStep / ${STEP_RATE}.0));`,
        `block.SetFloat("${LIVE.pressed}", pressed || wasPressed ? 1 : 0);`,
        "commands.SetRenderTarget(drawn);",
        "Draw(pass);",
        "buffer.spare = buffer.current;",
        "buffer.current = drawn;",
      ),
      "isStale = wasPressed = false;",
    ),
    "Flush();",
  );
}

export function stepping(buffers: readonly PrintedBuffer[]): Stepping {
  const hasStill = buffers.some(({ changes }) => !changes);
  return {
    enable: [
      "commands = new CommandBuffer { name = GetType().Name };",
      "if (SystemInfo.SupportsRenderTextureFormat(RenderTextureFormat.ARGBFloat)) return;",
      'Debug.LogError("This device cannot draw into 32-bit floats, which the effect\'s buffers need.", this);',
      "enabled = false;",
    ],
    disable: ["Restart();", "DestroyImmediate(stepper);", "commands.Release();"],
    update: [
      "if (nextStep > 0) time += Time.deltaTime;",
      "// A click between two steps counts for the second.",
      "wasPressed |= pressed;",
    ],
    call: "Step(material, size);",
    members: [
      BUFFER,
      ["readonly Buffer[] buffers = {", indent(buffers.map(record)), "};", STATE],
      RESTART,
      step(buffers, hasStill),
      FIT,
      hasStill && NOTICE_CHANGES,
    ],
  };
}
