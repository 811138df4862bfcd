import { editedPath, editsOf } from "../claude-code/edit-input.ts";
import { maskSecrets } from "../redact/mask.ts";
import { locate, locateBehindLinks } from "./locate.ts";
import type { Machine } from "./machine.ts";
import { isClaudeSettings, isOwnFile, switchesOff } from "./own-files.ts";
import { isInProject } from "./project.ts";
import { isSensitivePath } from "./sensitive-paths.ts";
import { MAX_PATH_LENGTH } from "./shell/script.ts";
import { firstOf, type Rulebook } from "./user/rulebook.ts";
import { byRule, judge, skip, trip, type Verdict } from "./verdict.ts";

const NAMES_SECRET = /pass(?:w|phrase)|pwd|secret|token|key|bearer|:\/\/[^\s/:]{1,100}:[^\s/]{1,200}@/i;
const SEARCHED_LENGTH = 64_000;

export function fileVerdict(
  input: Record<string, unknown>,
  machine: Machine,
  judgeAll: boolean,
  book: Rulebook,
): Verdict {
  const given = editedPath(input);
  if (!given || given.length > MAX_PATH_LENGTH || given.includes("\0")) {
    return judge("it names no usable path");
  }
  const written = locate(given, machine);
  const real = locateBehindLinks(given, machine);
  const matches = book.ofFile(written, real);
  const stop = firstOf(matches, "stop");
  if (stop) return byRule(stop.rule);
  const settings = isClaudeSettings(written, machine) || isClaudeSettings(real, machine);
  const turnsOff = settings && editsOf(input).some(({ before, after }) => switchesOff(before, after));
  if (turnsOff || isOwnFile(written, machine) || isOwnFile(real, machine)) return trip("jev-disable");

  if (!judgeAll && real === written && isPlan(real, machine)) return skip("it is a plan of Claude Code's");
  const asked = firstOf(matches, "judge");
  if (asked) return byRule(asked.rule);
  const isOutside = !isInProject(real, machine, machine.resolveLinks(machine.projectRoot));
  const addsSecret = editsOf(input).some(({ before, after }) => secretsIn(after) > secretsIn(before));
  const vouched = isOutside || judgeAll || addsSecret ? firstOf(matches, "skip") : undefined;
  if (isOutside && !vouched) return judge("the file is outside the project");
  // A program may drop `..` before it follows links, or after, and the two can lead to different files.
  if (/(?:^|[\\/])\.\.[\\/]/.test(given) && real !== written) return judge("the path climbs out of a link");
  if (settings || isSensitivePath(written) || isSensitivePath(real)) return judge("the path is sensitive");
  if (vouched) return byRule(vouched.rule);
  if (addsSecret) return judge("it writes what looks like a secret into the file");
  return judgeAll ? judge("this mode judges every file change") : skip("the file is inside the project");
}

/** Plan mode has the agent write one of these in every session that uses it. */
function isPlan(path: string, machine: Machine): boolean {
  const folder = `${locate(machine.configDirectory, machine)}/plans/`;
  return path.startsWith(folder) && /^[\w-]+\.md$/.test(path.slice(folder.length));
}

/** Only lines that name a secret are searched, so that an ordinary edit costs no masking. */
function secretsIn(text: string): number {
  if (!NAMES_SECRET.test(text)) return 0;
  const lines = text.split("\n").filter((line) => NAMES_SECRET.test(line));
  return maskSecrets(lines.join("\n").slice(0, SEARCHED_LENGTH)).split("[REDACTED:").length - 1;
}
