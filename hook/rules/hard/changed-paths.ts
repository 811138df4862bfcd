import type { Step } from "../shell/read-command.ts";
import { operandsOf } from "../shell/usage.ts";

const CHANGES_OPERANDS = new Set([
  "rm",
  "rmdir",
  "unlink",
  "shred",
  "trash",
  "mv",
  "tee",
  "truncate",
  "touch",
  "chmod",
  "chown",
  "chattr",
  "sponge",
]);
const CHANGES_LAST_OPERAND = new Set(["cp", "ln", "install", "rsync"]);

/** The files that a step is seen to write, move or delete, as it spells them. */
export function changedPaths(step: Step): string[] {
  return [...step.writes, ...changedOperands(step)];
}

function changedOperands({ program, args }: Step): string[] {
  if (program === "dd") return args.filter((word) => word.startsWith("of=")).map((word) => word.slice(3));
  if (program === "git") return args[0] === "rm" || args[0] === "mv" ? operandsOf(args.slice(1)) : [];
  if (CHANGES_LAST_OPERAND.has(program)) return operandsOf(args).slice(-1);
  const inPlace = ["sed", "perl"].includes(program) && args.some((word) => /^(?:-[a-zA-Z]*i|--in-place)/.test(word));
  const deletes =
    program === "find" ? args.includes("-delete") : program === "gzip" && operandsOf(args).length === args.length;
  return inPlace || deletes || CHANGES_OPERANDS.has(program) ? operandsOf(args) : [];
}
