import type { HookEvent } from "../../../hook/claude-code/hook-event.ts";
import { isEditingTool } from "../../../hook/claude-code/tool-names.ts";
import { effectOf } from "../../../hook/rules/shell/effect-of.ts";
import { readCommand, type Step } from "../../../hook/rules/shell/read-command.ts";
import { assumePlain, dialectOf } from "../../../hook/rules/shell/script.ts";

const SUBCOMMAND = /^[a-z][a-z:-]{1,30}$/;
/** Their first word says what they do. For any other program it is an operand, and would split the group. */
const WITH_SUBCOMMANDS =
  /^(?:git|gh|glab|jj|np[mx]|pnpm|yarn|bunx?|deno|go|cargo|rustup|make|just|task|mise|docker|podman|kubectl|helm|terraform|aws|gcloud|az|brew|apt(?:-get)?|pip3?|uv|poetry|conda|bundle|gem|rails|composer|dotnet|mvnw?|gradlew?|flutter|swift|systemctl|claude)$/;
/** The word after these is what tells one use from another. */
const WITH_SECOND_WORD = /^(?:(?:gh|glab|aws|gcloud|az) |\S+ (?:run|exec|compose|mod|stash|worktree|remote)$)/;

// Any other word may be the name of the user's own script, task or alias.
const COMMON_PROGRAM =
  /^(?:rm|rmdir|mv|cp|ln|mkdir|touch|chmod|chown|dd|tee|cat|echo|printf|sed|awk|find|xargs|tar|zip|unzip|rsync|curl|wget|ssh|scp|p?kill(?:all)?|open|sudo|source|export|(?:ba|z)?sh|pwsh|python3?|node|tsx|ruby|perl|php|java|psql|mysql|sqlite3|redis-cli)$/;
const COMMON_SUBCOMMAND =
  /^(?:add|api|apply|branch|build|checkout|cherry-pick|clean|clone|commit|compose|config|create|delete|deploy|dev|down|exec|fetch|generate|get|init|install|issue|merge|mod|mv|pop|pr|publish|pull|push|rebase|release|remote|remove|reset|restore|rm|run|start|stash|stop|switch|sync|tag|test|tidy|uninstall|up|update|upgrade|worktree)$/;

/** What a judged call is grouped under: the first program that made it worth judging, or else the tool. */
export function commandGroup({ tool_name = "", tool_input }: HookEvent, wrappers?: readonly string[]): string {
  const dialect = dialectOf(tool_name);
  if (!dialect || typeof tool_input?.command !== "string") return tool_name;
  const steps = readCommand(tool_input.command, dialect, wrappers).steps.filter(({ program }) => program);
  const step =
    steps.find((each) => effectOf({ ...each, args: each.args.map(assumePlain) }).concern) ??
    steps.find(({ writes }) => writes.length > 0) ??
    steps.find(({ program }) => program !== "cd");
  if (!step || step.program.includes("\0")) return "(a command known only at run time)";
  return [step.program, ...subcommandOf(step)].join(" ");
}

export const hasSubcommands = (program: string): boolean => WITH_SUBCOMMANDS.test(program);

/** The words that say what such a program is asked to do. */
export function subcommandOf({ program, args: [first = "", second = ""] }: Step): string[] {
  if (!hasSubcommands(program) || !SUBCOMMAND.test(first)) return [];
  return WITH_SECOND_WORD.test(`${program} ${first}`) && SUBCOMMAND.test(second) ? [first, second] : [first];
}

/** As much of a group's name as is the same for every user, and so may be passed on. */
export function commonNameOf(group: string): string {
  if (isEditingTool(group) || group.startsWith("mcp__")) return group;
  const [program = "", ...words] = group.split(" ");
  if (!hasSubcommands(program) && !COMMON_PROGRAM.test(program)) return "(other programs)";
  const own = words.findIndex((word) => !COMMON_SUBCOMMAND.test(word));
  return own < 0 ? group : [program, ...words.slice(0, own), "(other)"].join(" ");
}
