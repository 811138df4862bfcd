import { homedir } from "node:os";
import { basename, isAbsolute, relative, resolve, sep } from "node:path";
import { anyOf } from "./any-of.ts";

/** The fields of our JSON that hold nothing but a path. */
const PATH_FIELDS = new Set(["path", "directory", "written", "cwd"]);
/** An option such as `policy_file` has its path there. */
const OPTION_VALUE = "value";

const ANY_HOME = /(?<![\w.~/\\-])(?:[A-Za-z]:)?[\\/](?:Users|home)[\\/][^\s\\/"':;|&)]+/g;

/** The path from the working directory, for a file below it. From above the home folder, it would name the account. */
export function localPath(path: string): string | undefined {
  const goesThroughHome = pathBelow(process.cwd(), homedir()) && pathBelow(homedir(), path);
  return goesThroughHome || process.cwd() === resolve(sep) ? undefined : pathBelow(process.cwd(), path);
}

/**
 * A path as a report may show it: from the working directory, from `~`, or else the name alone. Reports get passed on,
 * and an absolute path gives away an account's name and a machine's layout.
 */
export function shownPath(path: string): string {
  if (!isAbsolute(path) && !path.split(/[\\/]/).includes("..")) return path;
  if (resolve(path) === resolve(homedir())) return "~";
  const fromHome = pathBelow(homedir(), path);
  return localPath(path) ?? (fromHome ? `~/${fromHome}` : `…/${basename(resolve(path).replace(ANY_HOME, "~"))}`);
}

/** A copy of a result with each path as `shownPath` gives it, also where a message or a command quotes it. */
export function withShownPaths<Result>(result: Result): Result {
  const paths = new Set([process.cwd(), homedir()]);
  const json = JSON.stringify(result, (field, value) => {
    const isPath =
      typeof value === "string" && (PATH_FIELDS.has(field) || (field === OPTION_VALUE && isAbsolute(value)));
    if (isPath && shownPath(value) !== value) paths.add(value);
    return value;
  });
  const anyPath = anyOf([...paths].filter(({ length }) => length > 1));
  const quoted = new RegExp(String.raw`(?<![\w.~/-])(?:${anyPath})(?![\w-]|\.\w)`, "g");
  return JSON.parse(json, (field, value) => {
    if (typeof value !== "string") return value;
    if (PATH_FIELDS.has(field)) return shownPath(value).replace(ANY_HOME, "~");
    return value.replace(quoted, shownPath).replace(ANY_HOME, "~");
  });
}

function pathBelow(folder: string, path: string): string | undefined {
  const below = relative(folder, resolve(path));
  return below === "" || below.split(sep)[0] === ".." || isAbsolute(below) ? undefined : below;
}
