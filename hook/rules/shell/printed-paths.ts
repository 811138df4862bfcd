import { directoryAfter, joinDirectory, type SimpleCommand } from "./script.ts";
import { hasOption, operandsOf } from "./usage.ts";

const MOST_PATHS = 64;
const FIND_DEPTH = /^-(?:mindepth|maxdepth|type)$/;
/** With any other word of find's, such as -name, only some files are chosen. */
const FIND_TAKES_ALL = /^(?:[^-]|-(?:delete|depth|mindepth|maxdepth|type|xdev|print0?|[HLP])$)/;

/** The folders in which `find` chooses everything. */
export function foundWhole(args: readonly string[]): string[] {
  if (!args.every((word) => FIND_TAKES_ALL.test(word))) return [];
  const starts = operandsOf(args, FIND_DEPTH);
  return starts.length > 0 ? starts : ["."];
}

const parentOf = (path: string): string => (/^\/+$/.test(path) ? "/" : `${path}/..`);
const contentsOf = (path: string): string => (path.includes("*") ? path : `${path}/*`);

/** The paths that a path helper or a listing prints, as far as its arguments tell. `folder/*` stands for a listing. */
export function printedPaths(command: SimpleCommand | undefined, startedIn = command?.directory): string[] {
  if (!command) return [];
  const [program = "", ...args] = command.words;
  const operands = operandsOf(args).slice(0, MOST_PATHS);
  const moved = command.directory !== startedIn;
  const placed = (path: string): string => (moved ? joinDirectory(directoryAfter(command), path) : path);
  switch (program.replace(/^.*\//, "")) {
    case "echo":
    case "cygpath":
    case "wslpath":
      return operands;
    case "printf":
      return operands.filter((word) => !word.includes("%"));
    case "realpath":
    case "readlink":
      return operands.map(placed);
    case "dirname":
      return operands.map(parentOf);
    case "pwd":
      return [placed(".")];
    case "git":
      return args.join(" ") === "rev-parse --show-toplevel" ? [placed(".")] : [];
    case "find":
      return foundWhole(args).map(contentsOf);
    case "ls":
      if (hasOption(args, /^-(?:Filter|Include|Exclude)$/i)) return [];
      if (hasOption(args, /^-[a-zA-Z]{0,2}d$/)) return operands;
      return (operands.length > 0 ? operands : ["."]).map(contentsOf);
    case "sort":
    case "uniq":
      return command.pipedPaths ?? [];
    default:
      return [];
  }
}
