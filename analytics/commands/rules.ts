import { resolve } from "node:path";
import { Argument, type Command, InvalidArgumentError } from "commander";
import { readRule } from "../../hook/rules/user/read-rules.ts";
import { ACTIONS, type Action, type UserRule } from "../../hook/rules/user/rule.ts";
import { UsageError } from "../errors.ts";
import type { RulesFlags } from "../rules/run-rules.ts";
import { addExamples } from "./log-options.ts";

type AddFlags = RulesFlags & Pick<UserRule, "id" | "in" | "reason">;

const work = () => import("../rules/run-rules.ts");

const STOP_EXAMPLE = "rules add stop 'Bash(terraform destroy *)'";
const LIFT_EXAMPLE = "rules add lift git-reset-hard --in '~/scratch/**'";

export function addRules(program: Command): void {
  const rules = program.command("rules").description("your own rules: list, add, remove or suggest them");
  withTranscripts(rules.command("list", { isDefault: true }))
    .description("each rule, its file, and how often it matched")
    .option("--json", "print JSON")
    .action(async (flags: RulesFlags) => (await work()).showRules(flags));
  const add = withTranscripts(rules.command("add"))
    .description("show what a rule would have changed in past sessions, then save it")
    .addArgument(new Argument("<action>").choices(ACTIONS))
    .argument("<what...>", "a pattern; for lift, a hard rule and then perhaps a pattern")
    .option("--reason <text>", "what Claude is told when the rule stops a call", valueIn)
    .option("--in <directory>", "apply the rule only there", valueIn)
    .option("--id <name>", "name the rule", valueIn)
    .option("--yes", "save it without being asked")
    .action(async (action: Action, what: string[], flags: AddFlags) =>
      (await work()).addRule(typedRule(action, what, flags), flags),
    );
  rules
    .command("remove")
    .description("take a rule out of the policy file")
    .argument("<id>")
    .action(async (id: string) => (await work()).removeRule(id));
  withTranscripts(rules.command("suggest"))
    .description("rules that would have spared you waiting and wrong trips")
    .option("--json", "print JSON")
    .action(async (flags: RulesFlags) => (await work()).suggestRules(flags));
  addExamples(rules, "rules", STOP_EXAMPLE, "rules suggest");
  addExamples(add, STOP_EXAMPLE, LIFT_EXAMPLE, "rules add skip 'Bash(./scripts/check.sh *)'");
}

function withTranscripts(command: Command): Command {
  const add = (path: string, earlier: string[] = []): string[] => [...earlier, valueIn(path)];
  return command.option(
    "--transcripts <path>",
    "past sessions to use instead of Claude Code's own; repeat for several",
    add,
  );
}

/** The gate lets a call with `--help` pass, so that word must never become a value. */
function valueIn(text: string): string {
  if (text.startsWith("--")) throw new InvalidArgumentError("Its value is missing.");
  return text;
}

function typedRule(action: Action, what: string[], { id, in: directory, reason }: AddFlags): UserRule {
  const [rule, match, extra] = action === "lift" ? what : [undefined, ...what];
  // A folder typed here is relative to this terminal, and in the file it would be relative to each project.
  const place = directory && !/^[~$%]/.test(directory) ? resolve(directory) : directory;
  const read =
    extra === undefined
      ? readRule({ id, action, rule, match, in: place, reason })
      : "a pattern must be one word, in quotes";
  if (typeof read !== "string") return read;
  throw new UsageError(
    `That is no usable rule: ${read}. For example: jev-report ${action === "lift" ? LIFT_EXAMPLE : STOP_EXAMPLE.replace("stop", action)}`,
  );
}
