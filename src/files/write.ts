/** Writes files so that nothing is lost: none is left half done, and links and permissions survive. */
import * as fs from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { Failure, reasonOf } from "./errors.ts";

export interface Written {
  readonly path: string;
  readonly content: string | Uint8Array;
}

/** The same for every path to one file, through links or in another case. */
export function identityOf(path: string): string | undefined {
  try {
    const { dev, ino } = fs.statSync(path, { bigint: true });
    return `${dev}:${ino}`;
  } catch {
    return undefined;
  }
}

/** Where writing to a path lands: at the end of its symbolic links, even if nothing is there yet. */
export function destinationOf(path: string): string {
  if (fs.statSync(path, { throwIfNoEntry: false })) return fs.realpathSync.native(path);
  if (!fs.lstatSync(path, { throwIfNoEntry: false })) return resolve(path);
  return destinationOf(resolve(fs.realpathSync.native(dirname(path)), fs.readlinkSync(path)));
}

/** Why a file cannot be replaced, if it cannot. A rename alone would replace a read-only one. */
export function whyUnwritable(path: string): string | undefined {
  if (path.endsWith("/") || path.endsWith(sep)) return "it names a folder, and not a file";
  try {
    const stats = fs.statSync(path, { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (!stats.isFile()) return "something other than a file is there";
    // The superuser passes the test of access whatever the mode is.
    if (!(stats.mode & fs.constants.S_IWUSR)) return "it is read-only";
    fs.accessSync(path, fs.constants.W_OK);
    return undefined;
  } catch (error) {
    return reasonOf(error);
  }
}

export function checkWritable(path: string): void {
  const reason = whyUnwritable(path);
  if (reason) throw new Failure(`cannot write ${path}: ${reason}`);
}

function writing<Result>(path: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw new Failure(`cannot write ${path}: ${reasonOf(error)}`);
  }
}

function opened(path: string, flags: string): Disposable & { readonly fd: number } {
  const fd = fs.openSync(path, flags);
  return { fd, [Symbol.dispose]: () => fs.closeSync(fd) };
}

function writeAt(fd: number, position: number, bytes: Uint8Array): void {
  for (let done = 0; done < bytes.length;)
    done += fs.writeSync(fd, bytes, done, bytes.length - done, position + done);
}

/** Changes a file's bytes and nothing else about it. It grows first, so a full disk leaves it whole. */
function copyInto(from: string, to: string): void {
  using source = opened(from, "r");
  using target = opened(to, "r+");
  const [size, oldSize] = [fs.fstatSync(source.fd).size, fs.fstatSync(target.fd).size];
  const buffer = Buffer.allocUnsafe(Math.min(size, 2 ** 20));
  const copy = (start: number, end: number): void => {
    for (let at = start; at < end; at += buffer.length) {
      const length = fs.readSync(source.fd, buffer, 0, Math.min(buffer.length, end - at), at);
      writeAt(target.fd, at, buffer.subarray(0, length));
    }
  };
  try {
    copy(oldSize, size);
  } catch (error) {
    fs.ftruncateSync(target.fd, oldSize);
    throw error;
  }
  copy(0, Math.min(oldSize, size));
  fs.ftruncateSync(target.fd, size);
}

/** One file's new content, under a temporary name beside it. */
export class Draft {
  readonly path: string;
  readonly destination: string;
  readonly temporary: string;
  /** A rename would cut the old file's hard links, or change its owner. */
  readonly isCopied: boolean;
  size = 0;

  constructor(path: string, destination: string) {
    this.path = path;
    this.destination = destination;
    const unique = `${process.pid}-${Math.random().toString(36).slice(2)}`;
    this.temporary = join(dirname(destination), `.spangle-${unique}.tmp`);
    const old = fs.statSync(destination, { throwIfNoEntry: false });
    using file = opened(this.temporary, "wx");
    const { uid, gid } = fs.fstatSync(file.fd);
    this.isCopied = old !== undefined && (old.nlink > 1 || old.uid !== uid || old.gid !== gid);
    if (old) fs.fchmodSync(file.fd, old.mode);
  }

  /** Adds to the end, or writes over what is at `position`. */
  write(bytes: Uint8Array, position: number = this.size): void {
    writing(this.path, () => {
      using file = opened(this.temporary, "r+");
      writeAt(file.fd, position, bytes);
    });
    this.size = Math.max(this.size, position + bytes.length);
  }
}

/** Files that take their places together, on `commit`. Until then, earlier output stays as it was. */
export class Drafts implements Disposable {
  private readonly drafts = new Map<string, Draft>();
  /** Each folder that was made for a draft, the outer ones first. */
  private folders: string[] = [];

  open(path: string): Draft {
    checkWritable(path);
    return writing(path, () => {
      const folder = resolve(dirname(path));
      const missing: string[] = [];
      for (let at = folder; !fs.existsSync(at) && at !== dirname(at); at = dirname(at))
        missing.unshift(at);
      fs.mkdirSync(folder, { recursive: true });
      this.folders.push(...missing);

      const destination = destinationOf(path);
      const key = identityOf(path) ?? destination;
      const twin = this.drafts.get(key);
      if (twin) throw new Error(`it is the same file as ${twin.path}`);
      const draft = new Draft(path, destination);
      this.drafts.set(key, draft);
      return draft;
    });
  }

  commit(): void {
    const drafts = [...this.drafts.values()];
    // Copying is what can still fail for lack of room, so it goes first.
    for (const { path, temporary, destination, isCopied } of drafts)
      if (isCopied) writing(path, () => copyInto(temporary, destination));
    for (const { path, temporary, destination, isCopied } of drafts)
      writing(path, () =>
        isCopied ? fs.rmSync(temporary) : fs.renameSync(temporary, destination),
      );
    this.drafts.clear();
    this.folders = [];
  }

  [Symbol.dispose](): void {
    for (const { temporary } of this.drafts.values()) fs.rmSync(temporary, { force: true });
    for (const folder of this.folders.toReversed())
      if (fs.existsSync(folder) && fs.readdirSync(folder).length === 0) fs.rmdirSync(folder);
  }
}

/** The bytes of an ordinary file, if one is there and can be read. */
export function contentOf(path: string): Buffer | undefined {
  try {
    return fs.statSync(path).isFile() ? fs.readFileSync(path) : undefined;
  } catch {
    return undefined;
  }
}

/** Text counts as unchanged whatever Git has done to its line endings. */
export function isUnchanged({ path, content }: Written): boolean {
  const old = contentOf(path);
  if (typeof content !== "string") return old?.equals(content) === true;
  return old?.toString().replaceAll("\r\n", "\n") === content.replaceAll("\r\n", "\n");
}

/** Writes all the files or none. One that would not change is left alone, so watchers stay quiet. */
export function writeAll(files: readonly Written[]): void {
  using drafts = new Drafts();
  for (const file of files)
    if (!isUnchanged(file)) drafts.open(file.path).write(Buffer.from(file.content));
  drafts.commit();
}
