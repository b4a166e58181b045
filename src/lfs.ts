/** Git LFS leaves a few lines of text in place of each large file that it has not fetched. */
const POINTER = "version https://git-lfs";

/** Why an image or a model cannot be read, if its file is such a pointer. */
export function whyUnfetched(bytes: Uint8Array): string | undefined {
  return new TextDecoder().decode(bytes.subarray(0, POINTER.length)) === POINTER
    ? "it is a Git LFS pointer; fetch the file with `git lfs pull`"
    : undefined;
}
