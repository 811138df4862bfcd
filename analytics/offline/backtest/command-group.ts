import type { HookEvent } from "../../../hook/claude-code/hook-event.ts";
import { effectOf } from "../../../hook/rules/shell/effect-of.ts";
import { readCommand } from "../../../hook/rules/shell/read-command.ts";
import { assumePlain, dialectOf } from "../../../hook/rules/shell/script.ts";

const SUBCOMMAND = /^[a-z][a-z:-]{1,30}$/;
/** Their first word says what they do. For any other program it is an operand, and would split the group. */
const WITH_SUBCOMMANDS =
  /^(?:git|gh|glab|jj|np[mx]|pnpm|yarn|bunx?|deno|go|cargo|rustup|make|just|task|mise|docker|podman|kubectl|helm|terraform|aws|gcloud|az|brew|apt(?:-get)?|pip3?|uv|poetry|conda|bundle|gem|rails|composer|dotnet|mvnw?|gradlew?|flutter|swift|systemctl|claude)$/;
/** The word after these is what tells one use from another. */
const WITH_SECOND_WORD = /^(?:(?:gh|glab|aws|gcloud|az) |\S+ (?:run|exec|compose|mod|stash|worktree|remote)$)/;

/** What a judged call is grouped under: the first program that made it worth judging, or else the tool. */
export function commandGroup({ tool_name = "", tool_input }: HookEvent): string {
  const dialect = dialectOf(tool_name);
  if (!dialect || typeof tool_input?.command !== "string") return tool_name;
  const steps = readCommand(tool_input.command, dialect).steps.filter(({ program }) => program);
  const step =
    steps.find((each) => effectOf({ ...each, args: each.args.map(assumePlain) }).concern) ??
    steps.find(({ writes }) => writes.length > 0) ??
    steps.find(({ program }) => program !== "cd");
  if (!step || step.program.includes("\0")) return "(a command known only at run time)";
  const [first = "", second = ""] = step.args;
  if (!WITH_SUBCOMMANDS.test(step.program) || !SUBCOMMAND.test(first)) return step.program;
  const group = `${step.program} ${first}`;
  return WITH_SECOND_WORD.test(group) && SUBCOMMAND.test(second) ? `${group} ${second}` : group;
}
