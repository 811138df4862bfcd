import { locate } from "../locate.ts";
import type { Machine } from "../machine.ts";
import { UNKNOWN } from "../shell/script.ts";
import { tightens, type UserRule } from "./rule.ts";
import { fitsPath } from "./wildcards.ts";

/** Whether a located path is in the directory that a rule's `in` names. A place known only at run time may be. */
export function isIn(rule: UserRule, path: string, machine: Machine): boolean {
  if (rule.in === undefined) return true;
  return path.includes(UNKNOWN) ? tightens(rule) : fitsPlace(rule, rule.in, path, machine);
}

/** Whether a located path fits the pattern of a rule such as `Edit(migrations/**)`, read as Claude Code reads it. */
export function fitsFile(rule: UserRule, pattern: string, path: string, machine: Machine): boolean {
  return spellingsOf(pattern, tightens(rule)).some((spelled) => fitsPlace(rule, spelled, path, machine));
}

function spellingsOf(pattern: string, leniently: boolean): string[] {
  if (pattern.startsWith("//")) return [pattern.slice(1)];
  // To Claude Code one slash is the project's root, and to everyone else it is the system's.
  if (pattern.startsWith("/")) return [`.${pattern}`, pattern];
  const isAnchored = /^(?:~|\.\.?[/\\]|[a-z]:)/i.test(pattern);
  return [!isAnchored && (leniently || !/[/\\]./.test(pattern)) ? `**/${pattern}` : pattern];
}

/** A link into the place counts. So does a link out of it, but only for a rule that tightens. */
function fitsPlace(rule: UserRule, written: string, path: string, machine: Machine): boolean {
  const pattern = locate(written, machine, `${machine.projectRoot}/${rule.root ?? "."}`);
  if (tightens(rule) && fitsPath(pattern, path)) return true;
  // A located path is not spelled as Windows would need it.
  const real = (place: string): string =>
    machine.platform === "win32" ? place : locate(machine.resolveLinks(place), machine);
  const fixed = pattern.replace(/\/[^/]*\*.*/s, "");
  return fitsPath(real(fixed || "/") + pattern.slice(fixed.length), real(path));
}
