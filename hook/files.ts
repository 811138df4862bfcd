import {
  closeSync,
  fstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  readSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { unlessItFails } from "./unless-it-fails.ts";

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** Opens a file that only the user can read, and makes its folders just as private when they are missing. */
export function openPrivate(path: string, flags: string): number {
  try {
    return openSync(path, flags, 0o600);
  } catch (error) {
    if (errorCode(error) !== "ENOENT") throw error;
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    return openSync(path, flags, 0o600);
  }
}

/** Readers see the old content or the new, never a part. */
export function replacePrivate(path: string, content: string | Uint8Array, options: { flush?: boolean } = {}): void {
  const temporary = `${path}.${process.pid}.tmp`;
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  try {
    writeFileSync(temporary, content, { mode: 0o600, ...options });
    renameSync(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}

export function readIfPossible(path: string): string | undefined {
  return unlessItFails(() => readFileSync(path, "utf8"));
}

/** Closes an open file once `use` is done with it. */
export function withFile<T>(file: number, use: (file: number) => T): T {
  try {
    return use(file);
  } finally {
    closeSync(file);
  }
}

export function writePrivate(path: string, flags: "a" | "wx", text: string): void {
  withFile(openPrivate(path, flags), (file) => writeFileSync(file, text));
}

/** Up to `length` bytes of an open file. */
export function bytesAt(file: number, position: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.subarray(0, readSync(file, bytes, 0, length, position));
}

export function lastBytes(file: number, length: number): Buffer {
  return bytesAt(file, Math.max(0, fstatSync(file).size - length), length);
}

export function isGzip(bytes: Buffer): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}
