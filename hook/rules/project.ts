import { isWithin, locate } from "./locate.ts";
import type { Machine } from "./machine.ts";

const SYSTEM =
  /^(?:\/private|\/[a-z])?\/(?:(?:var|opt|home|users)$|(?:etc|usr|s?bin|lib\d*|boot|dev|proc|sys|run|system|library|applications|windows|program[^/]*|var\/(?:lib|spool|log))(?:\/|$))/i;
/** In the home directory. Some tools keep their worktrees among their settings. */
const PROGRAMS_SETTINGS = /^\/(?:\.|(?:library|appdata|bin)(?:\/|$))(?!.*worktrees\/)/i;

/** Whether a located path is in the project's own folder, an added directory or another worktree. */
export function isInProject(path: string, machine: Machine, root = machine.projectRoot): boolean {
  return isWithin(path, locate(root, machine)) || otherRoots(machine, (other) => isWithin(path, other)).length > 0;
}

/** The project's other folders that are `wanted`, which is given each as a located path. */
export function otherRoots(machine: Machine, wanted: (root: string) => boolean): string[] {
  const fits = (root: string): boolean => wanted(root) && !isTooWide(root, machine);
  return machine.otherRoots?.((root) => fits(locate(root, machine))) ?? [];
}

/** A repository's settings can add any directory, and nothing says who added which. */
function isTooWide(root: string, machine: Machine): boolean {
  const homes = [machine.home, machine.resolveLinks(machine.home)].map((home) => locate(home, machine));
  if (homes.some((home) => isWithin(home, root))) return true;
  const home = homes.find((each) => isWithin(root, each));
  return home ? PROGRAMS_SETTINGS.test(root.slice(home.length)) : SYSTEM.test(root) || /^\/[a-z]$/i.test(root);
}
