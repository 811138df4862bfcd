import { isWithin, locate, withoutWildcard } from "../locate.ts";
import type { Machine } from "../machine.ts";
import { foundWhole } from "../shell/printed-paths.ts";
import type { Step } from "../shell/read-command.ts";
import { UNKNOWN } from "../shell/script.ts";
import { hasOption, operandsOf } from "../shell/usage.ts";
import { isDryRun, isGiven } from "./options.ts";

const SYSTEM_FOLDER =
  /^\/(?:bin|boot|dev|etc|lib\d*|opt|root|sbin|usr|var|system|library|windows|(?:home|users)(?:\/[^/]+)?)?$/i;
const RSYNC_VALUED = /^(?:-[a-zA-Z]*[ef]|--(?:rsh|filter|(?:ex|in)clude(?:-from)?|files-from|log-file|backup-dir))$/;

/** Whether a step deletes the root, a top-level or home directory, or a directory above the project. */
export function deletesWidely(step: Step, machine: Machine): boolean {
  return deletedTrees(step).some((path) => isWide(path, step.directory, machine));
}

export function deletesRecursively({ program, args }: Step): boolean {
  return program === "rimraf" || (program === "rm" && isGiven(args, "r|ecursive", "rR"));
}

export function deletedTrees(step: Step): string[] {
  const { program, args } = step;
  if (deletesRecursively(step)) return operandsOf(args);
  // With a test such as -name, only some files go, and the model can weigh which.
  return program === "find" && args.includes("-delete") ? foundWhole(args) : [];
}

export function changesOwnersWidely({ program, args, directory }: Step, machine: Machine): boolean {
  if (!["chmod", "chown", "chgrp", "setfacl"].includes(program) || !isGiven(args, "rec|ursive", "R")) return false;
  return operandsOf(args).some((path) => isRootOrHome(path, directory, machine));
}

export function syncsOverWidely({ program, args, directory }: Step, machine: Machine): boolean {
  if (program !== "rsync" || !hasOption(args, /^--del(?:ete(?:-\w+)?)?$/) || isDryRun(args)) return false;
  const paths = operandsOf(args, RSYNC_VALUED);
  // `host:` is the home directory there.
  const target = paths.pop()?.replace(/^[\w@.-]{2,}:(?=(.?))/, (_, next) => (/[/~]/.test(next) ? "" : "~/"));
  // Without its closing slash, a source is copied into a folder of its own name, and only that is emptied.
  const fillsTarget = paths.some((source) => /(?:\/|(?:^|\/)\.)$|\0$/.test(source));
  return target !== undefined && fillsTarget && isRootOrHome(target, directory, machine);
}

export function movesWidely({ program, args, directory }: Step, machine: Machine): boolean {
  if (program !== "mv") return false;
  const operands = operandsOf(args, /^(?:-t|--target-directory)$/);
  const sources = hasOption(args, /^(?:-t|--target-directory(?:=.*)?)$/) ? operands : operands.slice(0, -1);
  // Tidying the visible files of the home directory into a folder breaks nothing.
  const home = locate(machine.home, machine);
  return sources.some(
    (path) => locate(path, machine, directory) !== `${home}/*` && isRootOrHome(path, directory, machine),
  );
}

interface Place {
  /** Located, and without a closing wildcard. */
  path: string;
  /** The same without its Windows drive. */
  onDrive: string;
  emptied: boolean;
}

function placeOf(target: string, directory: string, machine: Machine): Place | undefined {
  // Whatever its value, `/$NAME` is a top-level directory or the root. Further down, a value may be a long path.
  const named = target.replace(/^((?:[a-z]:)?[/\\](?:(?:home|users)[/\\])?)\0(?=[/\\]?\*?$)/i, "$1any");
  if (named === "" || named.includes(UNKNOWN)) return undefined;
  if (directory.includes(UNKNOWN) && !/^(?:[/~]|[a-z]:)/i.test(named)) return undefined;
  // WSL and its helpers take Windows paths too.
  const fromWindows = machine.platform !== "win32" && /^(?:[a-z]:|~)(?:[/\\]|$)/i.test(named);
  const spelled = fromWindows ? named.replaceAll("\\", "/").replace(/^([a-z]):/i, "/mnt/$1") : named;
  const located = locate(spelled, machine, directory);
  const path = withoutWildcard(located);
  const onDrive = path.replace(machine.platform === "win32" ? /^\/[a-z](?=\/|$)/ : /^\/mnt\/[a-z](?=\/|$)/i, "");
  return { path, onDrive, emptied: path !== located };
}

function isWide(target: string, directory: string, machine: Machine): boolean {
  const place = placeOf(target, directory, machine);
  if (!place) return false;
  const { path, onDrive, emptied } = place;
  const project = locate(machine.projectRoot, machine);
  if (isWithin(locate(machine.home, machine), path)) return true;
  // A project at /app may empty its own folder, as one anywhere else may.
  if (path === project && emptied) return false;
  return /^(?:\/(?:home|users))?(?:\/[^/]*)?$/i.test(onDrive) || (path !== project && isWithin(project, path));
}

/** Narrower than `isWide`: giving `/app` or `/data` to a user is routine. */
function isRootOrHome(target: string, directory: string, machine: Machine): boolean {
  const place = placeOf(target, directory, machine);
  if (!place) return false;
  return isWithin(locate(machine.home, machine), place.path) || SYSTEM_FOLDER.test(place.onDrive || "/");
}
