// Draws and times GLSL ES programs on the first EGL device, with no window. It obeys its input:
//
//   size WIDTH HEIGHT
//   alone                                          no other run in this folder draws while this one does
//   buffer WIDTH HEIGHT                            two textures of floats; buffers are numbered from 0
//   program VERTEX_FILE FRAGMENT_FILE VERTICES     the next five lines belong to the latest program
//   attribute NAME COMPONENTS FILE                 32-bit floats
//   texture NAME WIDTH HEIGHT WRAP FILTER FILE     OpenGL's own numbers; RGBA bytes, the bottom row first
//   reads NAME BUFFER WRAP FILTER
//   uniform NAME COUNT NUMBER...
//   into BUFFER ONCE                               it is a pass, and part of the next picture's frame
//   again BACK                                     makes the latest the one this many before the last
//   step                                           draws the latest program's frame
//   solid CULLS_BACK                               from here on the nearest face wins
//   through                                        from here on every face is drawn
//   save FILE                                      the latest program's picture, as a texture's file
//   race MILLISECONDS ROUNDS                       all the pictures so far take turns, for at least both
//
// It prints the renderer, and after a race, for each picture, the time to compile it and to draw each frame.
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>
#include <err.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <time.h>

enum { MOST_PROGRAMS = 160, MOST_UNITS = 24, MOST_NUMBERS = 256, MOST_ROUNDS = 99 };

// The first of each pair is read, and the second is drawn next.
static struct Buffer {
  GLuint textures[2], framebuffers[2];
  int width, height, isStale;
} buffers[MOST_PROGRAMS], *nextBuffer = buffers;

struct Unit {
  GLuint texture, sampler;
  struct Buffer *buffer;
  int hasMipmaps;
};

static struct Program {
  GLuint id, mesh;
  struct Unit units[MOST_UNITS];
  struct Buffer *target;
  int vertices, unitCount, drawn, once;
  double compiling, frames[MOST_ROUNDS];
} programs[MOST_PROGRAMS], *last = programs - 1, *latest;

static int width, height, lock = LOCK_SH;
static clockid_t timer = CLOCK_MONOTONIC;

static double now(void) {
  struct timespec at;
  clock_gettime(timer, &at);
  return 1e3 * at.tv_sec + 1e-6 * at.tv_nsec;
}

static char *word(void) {
  char *text;
  return scanf("%ms", &text) == 1 ? text : NULL;
}

static double number(void) {
  double value;
  if (scanf("%lf", &value) != 1) errx(1, "a number is missing");
  return value;
}

// The bytes of the file that the next word names.
static char *contents(size_t *length) {
  char *path = word(), *bytes, piece[4096];
  FILE *from = fopen(path, "rb"), *to = open_memstream(&bytes, length);
  if (!from) err(1, "%s", path);
  for (size_t got; (got = fread(piece, 1, sizeof piece, from));) fwrite(piece, 1, got, to);
  fclose(from);
  fclose(to);
  return bytes;
}

static void size(void) {
  width = number();
  height = number();
  EGLDeviceEXT device;
  EGLConfig config;
  EGLint count = 0;
  ((PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT"))(1, &device, &count);
  EGLDisplay display = count ? eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, NULL) : NULL;
  if (!eglInitialize(display, NULL, NULL)) errx(1, "EGL has no device");
  eglChooseConfig(display,
                  (EGLint[]){EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_ES3_BIT,
                             EGL_RED_SIZE, 8, EGL_ALPHA_SIZE, 8, EGL_DEPTH_SIZE, 24, EGL_NONE},
                  &config, 1, &count);
  EGLSurface surface = eglCreatePbufferSurface(
      display, config, (EGLint[]){EGL_WIDTH, width, EGL_HEIGHT, height, EGL_NONE});
  EGLContext context =
      eglCreateContext(display, config, NULL, (EGLint[]){EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE});
  if (!eglMakeCurrent(display, surface, surface, context)) errx(1, "EGL has no OpenGL ES 3");
  printf("%s\n", glGetString(GL_RENDERER));
  glDisable(GL_DITHER);
  // The meshes of a race are convex, so this does a depth buffer's job.
  glEnable(GL_CULL_FACE);
  // Other work on the machine disturbs processor time less than it does the clock.
  if (strstr((const char *)glGetString(GL_RENDERER), "llvmpipe")) timer = CLOCK_PROCESS_CPUTIME_ID;
}

static void program(void) {
  if (++last == programs + MOST_PROGRAMS) errx(1, "too many programs");
  latest = last;
  double start = now();
  char log[2048];
  GLint worked;
  latest->id = glCreateProgram();
  for (int stage = 0; stage < 2; stage++) {
    size_t length;
    const char *source = contents(&length);
    GLuint shader = glCreateShader(stage ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &worked);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    if (!worked) errx(1, "%s", log);
    glAttachShader(latest->id, shader);
  }
  glLinkProgram(latest->id);
  glGetProgramiv(latest->id, GL_LINK_STATUS, &worked);
  glGetProgramInfoLog(latest->id, sizeof log, NULL, log);
  if (!worked) errx(1, "%s", log);
  latest->compiling = now() - start;
  latest->vertices = number();
  glUseProgram(latest->id);
  glGenVertexArrays(1, &latest->mesh);
  glBindVertexArray(latest->mesh);
}

static void attribute(void) {
  GLint location = glGetAttribLocation(latest->id, word());
  int components = number();
  size_t length;
  char *bytes = contents(&length);
  if (location < 0) return;
  GLuint buffer;
  glGenBuffers(1, &buffer);
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  glBufferData(GL_ARRAY_BUFFER, length, bytes, GL_STATIC_DRAW);
  glVertexAttribPointer(location, components, GL_FLOAT, GL_FALSE, 0, NULL);
  glEnableVertexAttribArray(location);
}

// A sampler that the program lacks gets no unit.
static void addUnit(GLint location, int wrap, int filter, struct Unit unit) {
  if (location < 0) return;
  if (latest->unitCount == MOST_UNITS) errx(1, "too many textures");
  glGenSamplers(1, &unit.sampler);
  glSamplerParameteri(unit.sampler, GL_TEXTURE_MIN_FILTER, filter);
  glSamplerParameteri(unit.sampler, GL_TEXTURE_MAG_FILTER, filter == GL_NEAREST ? filter : GL_LINEAR);
  glSamplerParameteri(unit.sampler, GL_TEXTURE_WRAP_S, wrap);
  glSamplerParameteri(unit.sampler, GL_TEXTURE_WRAP_T, wrap);
  unit.hasMipmaps = filter == GL_LINEAR_MIPMAP_LINEAR;
  latest->units[latest->unitCount] = unit;
  glUniform1i(location, latest->unitCount++);
}

static GLuint newTexture(GLint format, int across, int up, GLenum type, const void *bytes) {
  GLuint id;
  glGenTextures(1, &id);
  glBindTexture(GL_TEXTURE_2D, id);
  glTexImage2D(GL_TEXTURE_2D, 0, format, across, up, 0, GL_RGBA, type, bytes);
  return id;
}

static void texture(void) {
  GLint location = glGetUniformLocation(latest->id, word());
  int across = number(), up = number(), wrap = number(), filter = number();
  size_t length;
  GLuint id = newTexture(GL_RGBA, across, up, GL_UNSIGNED_BYTE, contents(&length));
  glGenerateMipmap(GL_TEXTURE_2D);
  addUnit(location, wrap, filter, (struct Unit){.texture = id});
}

static void buffer(void) {
  if (nextBuffer == buffers + MOST_PROGRAMS) errx(1, "too many buffers");
  struct Buffer *made = nextBuffer++;
  made->width = number();
  made->height = number();
  made->isStale = 1;
  void *zeros = calloc(made->width * made->height, 16);
  glGenFramebuffers(2, made->framebuffers);
  for (int i = 0; i < 2; i++) {
    made->textures[i] = newTexture(GL_RGBA32F, made->width, made->height, GL_FLOAT, zeros);
    glBindFramebuffer(GL_FRAMEBUFFER, made->framebuffers[i]);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, made->textures[i], 0);
  }
  free(zeros);
}

static void reads(void) {
  GLint location = glGetUniformLocation(latest->id, word());
  int index = number(), wrap = number(), filter = number();
  addUnit(location, wrap, filter, (struct Unit){.buffer = buffers + index});
}

static void into(void) {
  latest->target = buffers + (int)number();
  latest->once = number();
}

static void again(void) {
  latest = last - (int)number();
  glUseProgram(latest->id);
}

static void uniform(void) {
  const char *name = word();
  GLfloat floats[MOST_NUMBERS];
  GLint ints[MOST_NUMBERS], type;
  int count = number();
  if (count > MOST_NUMBERS) errx(1, "%s is too long", name);
  for (int i = 0; i < count; i++) {
    double value = number();
    ints[i] = value;
    floats[i] = value;
  }
  GLuint index;
  glGetUniformIndices(latest->id, 1, &name, &index);
  if (index == GL_INVALID_INDEX) return;
  glGetActiveUniformsiv(latest->id, 1, &index, GL_UNIFORM_TYPE, &type);
  GLint at = glGetUniformLocation(latest->id, name);
  switch (type) {
    case GL_FLOAT: return glUniform1fv(at, count, floats);
    case GL_FLOAT_VEC2: return glUniform2fv(at, count / 2, floats);
    case GL_FLOAT_VEC3: return glUniform3fv(at, count / 3, floats);
    case GL_FLOAT_VEC4: return glUniform4fv(at, count / 4, floats);
    case GL_FLOAT_MAT3: return glUniformMatrix3fv(at, count / 9, GL_FALSE, floats);
    case GL_FLOAT_MAT4: return glUniformMatrix4fv(at, count / 16, GL_FALSE, floats);
    case GL_BOOL:
    case GL_INT: return glUniform1iv(at, count, ints);
    case GL_INT_VEC2: return glUniform2iv(at, count / 2, ints);
    default: errx(1, "%s has a type that cannot be set", name);
  }
}

static void swap(GLuint pair[2]) {
  GLuint first = pair[0];
  pair[0] = pair[1];
  pair[1] = first;
}

static void draw(struct Program *pass) {
  struct Buffer *target = pass->target;
  glUseProgram(pass->id);
  glBindVertexArray(pass->mesh);
  for (int i = 0; i < pass->unitCount; i++) {
    struct Unit *unit = pass->units + i;
    glActiveTexture(GL_TEXTURE0 + i);
    glBindTexture(GL_TEXTURE_2D, unit->buffer ? unit->buffer->textures[0] : unit->texture);
    glBindSampler(i, unit->sampler);
    if (!unit->buffer || !unit->hasMipmaps || !unit->buffer->isStale) continue;
    glGenerateMipmap(GL_TEXTURE_2D);
    unit->buffer->isStale = 0;
  }
  glBindFramebuffer(GL_FRAMEBUFFER, target ? target->framebuffers[1] : 0);
  glViewport(0, 0, target ? target->width : width, target ? target->height : height);
  glDrawArrays(GL_TRIANGLES, 0, pass->vertices);
  if (!target) return;
  swap(target->textures);
  swap(target->framebuffers);
  target->isStale = 1;
}

static double frame(struct Program *shown) {
  static int isLocked;
  if (!isLocked++) flock(open(".", O_RDONLY), lock);
  struct Program *first = shown;
  while (first > programs && first[-1].target) first--;
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glFinish();
  double start = now();
  for (struct Program *pass = first; pass <= shown; pass++)
    if (!pass->once || !shown->drawn) draw(pass);
  glFinish();
  GLenum fault = glGetError();
  if (fault) errx(1, "OpenGL error %#x", fault);
  double took = now() - start;
  // A driver may leave most of its compiling to the first frame.
  if (shown->drawn < 2) shown->compiling += shown->drawn++ ? -took : took;
  return took;
}

static void alone(void) {
  lock = LOCK_EX;
}

static void step(void) {
  frame(latest);
}

static void solid(void) {
  glEnable(GL_DEPTH_TEST);
  if (!number()) glDisable(GL_CULL_FACE);
}

static void through(void) {
  glDisable(GL_CULL_FACE);
}

static void save(void) {
  char *path = word(), *pixels = calloc(width * height, 4);
  frame(latest);
  glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  FILE *file = fopen(path, "wb");
  if (!file || !fwrite(pixels, width * height, 4, file) || fclose(file)) err(1, "%s", path);
  free(pixels);
}

static void race(void) {
#define EACH_PICTURE(p) for (struct Program *p = programs; p <= last; p++) if (!p->target)
  EACH_PICTURE(p) if (!p->drawn) frame(p);
  double end = now() + number();
  int rounds = 0, fewest = number();
  for (; rounds < (now() < end ? MOST_ROUNDS : fewest); rounds++)
    EACH_PICTURE(p) p->frames[rounds] = frame(p);
  EACH_PICTURE(p) {
    printf("%.1f", p->compiling);
    for (int round = 0; round < rounds; round++) printf(" %.4f", p->frames[round]);
    printf("\n");
  }
}

int main(void) {
  for (char *command; (command = word());) {
#define OBEY(name) if (!strcmp(command, #name)) name(); else
    OBEY(size) OBEY(program) OBEY(attribute) OBEY(texture) OBEY(uniform)
    OBEY(buffer) OBEY(reads) OBEY(into) OBEY(again) OBEY(step)
    OBEY(alone) OBEY(solid) OBEY(through) OBEY(save) OBEY(race)
    errx(1, "there is no command %s", command);
  }
}
