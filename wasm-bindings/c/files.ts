// The files that C code sees: those that the model was given and those that it wrote. The engine holds them all.
import { Fd, wasi } from "@bjorn3/browser_wasi_shim";
import { Service, type Surroundings } from "./types.ts";

const statusOf = (size: number): { ret: number; filestat: wasi.Filestat | null } =>
  size < 0
    ? { ret: wasi.ERRNO_NOENT, filestat: null }
    : { ret: 0, filestat: new wasi.Filestat(0n, wasi.FILETYPE_REGULAR_FILE, BigInt(size)) };

/** The engine counts bytes in 31 bits. */
const MOST_BYTES = 2 ** 31 - 1;

export class ModelFile extends Fd {
  readonly #engine: Surroundings;
  readonly #path: string;
  readonly #writable: boolean;
  #flags: number;
  #position = 0;

  constructor(engine: Surroundings, path: string, writable: boolean, flags: number) {
    super();
    this.#engine = engine;
    this.#path = path;
    this.#writable = writable;
    this.#flags = flags;
  }

  copy(): ModelFile {
    const copy = new ModelFile(this.#engine, this.#path, this.#writable, this.#flags);
    copy.#position = this.#position;
    return copy;
  }

  get #size(): number {
    return this.#engine.serve(Service.size, this.#path);
  }

  override fd_fdstat_get(): ReturnType<Fd["fd_fdstat_get"]> {
    return { ret: 0, fdstat: new wasi.Fdstat(wasi.FILETYPE_REGULAR_FILE, this.#flags) };
  }

  override fd_fdstat_set_flags(flags: number): number {
    this.#flags = flags;
    return 0;
  }

  override fd_filestat_get(): ReturnType<Fd["fd_filestat_get"]> {
    return statusOf(this.#size);
  }

  override fd_read(size: number): ReturnType<Fd["fd_read"]> {
    const data = this.#engine.read(this.#path, this.#position, size);
    this.#position += data.length;
    return { ret: 0, data };
  }

  override fd_write(data: Uint8Array): ReturnType<Fd["fd_write"]> {
    if (!this.#writable) return { ret: wasi.ERRNO_BADF, nwritten: 0 };
    if (this.#flags & wasi.FDFLAGS_APPEND) this.#position = Math.max(0, this.#size);
    if (this.#engine.serve(Service.write, this.#path, this.#position, data) < 0)
      return { ret: wasi.ERRNO_NOSPC, nwritten: 0 };
    this.#position += data.length;
    return { ret: 0, nwritten: data.length };
  }

  override fd_seek(offset: bigint, whence: number): ReturnType<Fd["fd_seek"]> {
    const from = whence === wasi.WHENCE_END ? this.#size : whence === wasi.WHENCE_CUR ? this.#position : 0;
    const position = from + Number(offset);
    if (position < 0 || position > MOST_BYTES) return { ret: wasi.ERRNO_INVAL, offset: 0n };
    this.#position = position;
    return this.fd_tell();
  }

  override fd_tell(): ReturnType<Fd["fd_tell"]> {
    return { ret: 0, offset: BigInt(this.#position) };
  }
}

/** Takes every path, `modelica://` URIs among them, to the engine as it is. It lists nothing. */
export class RootFolder extends Fd {
  readonly #engine: Surroundings;

  constructor(engine: Surroundings) {
    super();
    this.#engine = engine;
  }

  /** The C library drops the slash that an absolute path begins with. */
  #find(path: string): { path: string; size: number } {
    for (const candidate of [path, `/${path}`]) {
      const size = this.#engine.serve(Service.size, candidate);
      if (size >= 0) return { path: candidate, size };
    }
    return { path, size: -1 };
  }

  override fd_prestat_get(): ReturnType<Fd["fd_prestat_get"]> {
    return { ret: 0, prestat: wasi.Prestat.dir("/") };
  }

  override fd_fdstat_get(): ReturnType<Fd["fd_fdstat_get"]> {
    const fdstat = new wasi.Fdstat(wasi.FILETYPE_DIRECTORY, 0);
    fdstat.fs_rights_inherited = 2n ** 64n - 1n;
    return { ret: 0, fdstat };
  }

  override path_filestat_get(_flags: number, path: string): ReturnType<Fd["path_filestat_get"]> {
    return statusOf(this.#find(path).size);
  }

  override path_unlink_file(written: string): number {
    const { path, size } = this.#find(written);
    if (size < 0) return wasi.ERRNO_NOENT;
    this.#engine.serve(Service.remove, path);
    return 0;
  }

  override path_open(...request: Parameters<Fd["path_open"]>): ReturnType<Fd["path_open"]> {
    const [, written, how, rights, , flags] = request;
    const { path, size } = this.#find(written);
    const refuse = (ret: number): ReturnType<Fd["path_open"]> => ({ ret, fd_obj: null });
    if (how & wasi.OFLAGS_DIRECTORY || (size < 0 && !(how & wasi.OFLAGS_CREAT))) return refuse(wasi.ERRNO_NOENT);
    if (size >= 0 && how & wasi.OFLAGS_EXCL) return refuse(wasi.ERRNO_EXIST);
    if ((size < 0 || how & wasi.OFLAGS_TRUNC) && this.#engine.serve(Service.resize, path, 0) < 0)
      return refuse(wasi.ERRNO_NOSPC);
    return { ret: 0, fd_obj: new ModelFile(this.#engine, path, (rights & BigInt(wasi.RIGHTS_FD_WRITE)) > 0n, flags) };
  }
}
