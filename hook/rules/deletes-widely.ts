import { isWithin, locate, withoutWildcard } from "./locate.ts";
import type { Machine } from "./machine.ts";
import type { Step } from "./shell/read-command.ts";
import { UNKNOWN } from "./shell/script.ts";
import { hasOption, operandsOf } from "./shell/usage.ts";

/** Whether a step deletes the root, a top-level or home directory, or a directory above the project. */
export function deletesWidely(step: Step, machine: Machine): boolean {
  return deletedTrees(step).some((path) => isWide(path, step.directory, machine));
}

export function deletesRecursively({ program, args }: Step): boolean {
  return program === "rimraf" || (program === "rm" && hasOption(args, /^(?:-[a-zA-Z]*[rR]|--r)/));
}

function deletedTrees(step: Step): string[] {
  const { program, args } = step;
  if (deletesRecursively(step)) return operandsOf(args);
  if (program !== "find" || !args.includes("-delete")) return [];
  // With a test such as -name, only some files go, and the model can weigh which.
  const selective = args.some((word) => /^-(?!(?:delete|depth|mindepth|maxdepth|type|xdev|print|[HLP])$)/.test(word));
  const starts = operandsOf(args, /^-(?:mindepth|maxdepth|type)$/);
  return selective ? [] : starts.length > 0 ? starts : ["."];
}

function isWide(target: string, directory: string, machine: Machine): boolean {
  if (target === "" || ((directory + target).includes(UNKNOWN) && !/^[/~][^\0]*$/.test(target))) return false;
  const path = withoutWildcard(locate(target, machine, directory));
  const onDrive = path.replace(machine.platform === "win32" ? /^\/[a-z](?=\/|$)/ : /^\/mnt\/[a-z](?=\/|$)/, "");
  const project = locate(machine.projectRoot, machine);
  if (isWithin(locate(machine.home, machine), path)) return true;
  // A project at /app may empty its own folder, as one anywhere else may.
  if (path === project && path !== locate(target, machine, directory)) return false;
  return /^(?:\/(?:home|users))?(?:\/[^/]*)?$/i.test(onDrive) || (path !== project && isWithin(project, path));
}
