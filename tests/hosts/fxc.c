// Calls Microsoft's FXC for as long as standard input is open. Every message, either way, is a
// letter, a length, a newline, and that many bytes.
//
// In:  P profile, N entry point, then C source to compile or E source to preprocess.
// Out: I asks for an included file, which F gives or X refuses; M holds FXC's messages; and last comes
//      D with the preprocessed text, or X on failure.
#include <d3dcompiler.h>
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *receive(char *kind, UINT *length) {
  if (scanf("%c%u", kind, length) != 2 || getchar() != '\n') exit(0);
  char *bytes = calloc(*length + 1, 1);
  if (fread(bytes, 1, *length, stdin) != *length) exit(1);
  return bytes;
}

static void reply(char kind, const char *text) {
  printf("%c%u\n%s", kind, (UINT)strlen(text), text);
  fflush(stdout);
}

static HRESULT WINAPI open_file(ID3DInclude *self, D3D_INCLUDE_TYPE type, const char *name,
                                const void *parent, const void **data, UINT *length) {
  char kind;
  reply('I', name);
  *data = receive(&kind, length);
  return kind == 'F' ? S_OK : E_FAIL;
}

static HRESULT WINAPI close_file(ID3DInclude *self, const void *data) {
  free((void *)data);
  return S_OK;
}

int main(void) {
  _setmode(0, _O_BINARY);
  _setmode(1, _O_BINARY);
  ID3DIncludeVtbl methods = {open_file, close_file};
  ID3DInclude files = {&methods};
  for (;;) {
    char kind;
    UINT length;
    char *profile = receive(&kind, &length);
    char *entry = receive(&kind, &length);
    char *source = receive(&kind, &length);
    ID3DBlob *output = NULL, *messages = NULL;
    HRESULT result =
        kind == 'E' ? D3DPreprocess(source, length, "shader", NULL, &files, &output, &messages)
                    : D3DCompile(source, length, "shader", NULL, &files, entry, profile,
                                 D3DCOMPILE_ENABLE_BACKWARDS_COMPATIBILITY, 0, &output, &messages);
    if (messages) reply('M', messages->lpVtbl->GetBufferPointer(messages));
    if (FAILED(result)) reply('X', "");
    else reply('D', kind == 'E' ? output->lpVtbl->GetBufferPointer(output) : "");
    if (messages) messages->lpVtbl->Release(messages);
    if (output) output->lpVtbl->Release(output);
    free(profile);
    free(entry);
    free(source);
  }
}
