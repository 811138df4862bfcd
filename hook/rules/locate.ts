import { posix } from "node:path";
import type { Machine } from "./machine.ts";
import { DATA_DIRECTORY, joinDirectory } from "./shell/script.ts";

/**
 * One spelling for each place, whatever system this code runs on: absolute, with forward slashes, and in lower case
 * where the machine ignores case. `C:\src`, `C:/src` and `/c/src` all become `/c/src`. Links are not followed.
 */
export function locate(path: string, machine: Machine, directory = "."): string {
  const joined = joinDirectory(directory, path).replace(/^(?:\.\/)+(?=\0)/, "");
  const spelled = spell(joined, machine)
    .replace(DATA_DIRECTORY, () => spell(machine.dataDirectory, machine))
    .replace(/^~(?=\/|$)/, () => spell(machine.home, machine))
    .replace(/^~(?=\w)/, "/home/");
  if (spelled.startsWith("\0")) return spelled;
  const absolute = spelled.startsWith("/") ? spelled : `${spell(machine.cwd, machine)}/${spelled}`;
  return posix.normalize(absolute).replace(/(?<=.)\/$/, "");
}

/** Like `locate`, for the file that a tool's path really leads to. */
export function locateBehindLinks(path: string, machine: Machine): string {
  return locate(machine.resolveLinks(absolute(path, machine)), machine);
}

/** In the machine's own spelling, which is what its file system understands. */
function absolute(path: string, { cwd, home, platform }: Machine): string {
  if (/^~[\\/]/.test(path)) return home + path.slice(1);
  if (platform !== "win32") return path.startsWith("/") ? path : `${cwd}/${path}`;
  return /^(?:[\\/]|[a-z]:)/i.test(path) ? path.replace(/^\/([a-z])\//i, "$1:/") : `${cwd}\\${path}`;
}

function spell(path: string, { platform }: Machine): string {
  if (platform !== "win32") return platform === "darwin" ? path.toLowerCase() : path;
  return path
    .toLowerCase()
    .replaceAll("\\", "/")
    .replace(/^(?:\/\/[?.]\/)?([a-z]):\/?|^\/cygdrive\/([a-z])(?:\/|$)/, "/$1$2/");
}

/** Both are results of `locate`. A folder is within itself. */
export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder === "/" ? "/" : `${folder}/`);
}

/** `folder/*` empties the folder, which is as bad as deleting it. */
export const withoutWildcard = (path: string): string => path.replace(/(?:\/(?:\.?\*{1,2}|\*\.\*)){1,8}$/, "") || "/";
