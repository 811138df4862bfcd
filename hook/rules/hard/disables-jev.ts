import { isWithin, locate, withoutWildcard } from "../locate.ts";
import type { Machine } from "../machine.ts";
import { holdsOwnFiles, isClaudeSettings, isOwnFile, switchesOff } from "../own-files.ts";
import type { Step } from "../shell/read-command.ts";
import { operandsOf } from "../shell/usage.ts";
import { changedPaths } from "./changed-paths.ts";
import { deletesRecursively } from "./wide-paths.ts";

/** Whether a step switches the plugin, or alters its files. Reading them is fine. */
export function disablesJev(step: Step, machine: Machine): boolean {
  if (switchesPlugin(step)) return true;
  if (foldersTaken(step, machine).some((path) => holdsOwnFiles(path, machine))) return true;
  return changedPaths(step).some((written) => {
    const path = locate(written, machine, step.directory);
    if (isOwnFile(path, machine)) return true;
    return isClaudeSettings(path, machine) && switchesOff("", `${step.args.join(" ")} ${step.input}`);
  });
}

/** Whether a step deletes or moves the folder in which a project keeps its rules. */
export function takesProjectRules(step: Step, machine: Machine): boolean {
  return foldersTaken(step, machine).some((path) => {
    const owner = /^(.*)\/\.claude$/.exec(withoutWildcard(path))?.[1];
    return owner !== undefined && isWithin(locate(machine.projectRoot, machine), owner);
  });
}

function foldersTaken(step: Step, machine: Machine): string[] {
  if (step.program !== "mv" && !deletesRecursively(step)) return [];
  const last = step.program === "mv" ? operandsOf(step.args).at(-1) : undefined;
  return changedPaths(step).flatMap((written) => (written === last ? [] : locate(written, machine, step.directory)));
}

/** Spares most commands the patterns below, which a fresh process has to compile. */
const mayNamePlugin = (word: string): boolean => ["jev", "report.mjs", "claude"].some((name) => word.includes(name));

function switchesPlugin({ program, args }: Step): boolean {
  if (args.includes("--help") || ![program, ...args].some(mayNamePlugin)) return false;
  const words = [program, ...operandsOf(args, /^--(?:session|data-dir|scope)$/)];
  const [name = "", action = "", ...rest] = ["node", "bun", "tsx", "pnpm", "yarn"].includes(program)
    ? words.slice(1)
    : words;
  if (/(?:^|[\\/])jev(?:\.mjs)?$/.test(name)) return /^(?:off|on|uninstall)$/.test(action);
  if (/(?:^|[\\/])(?:jev-report(?:@.*)?|report\.mjs)$/.test(name))
    return action === "rules" && rest.some((word) => word === "add" || word === "remove");
  if (name !== "claude" || !/^plugins?$/.test(action)) return false;
  const removes = rest.some((word) => /^(?:disable|uninstall|remove|rm)$/.test(word));
  return removes && (args.includes("--all") || rest.some((word) => /^jev(?:$|@|-report)/.test(word)));
}
