import { locate } from "./locate.ts";
import type { Machine } from "./machine.ts";
import { isInProject } from "./project.ts";
import { TASK_RUNNERS } from "./shell/checkers.ts";
import { CommandTable } from "./shell/command-table.ts";
import { behindInterpreter, effectOf } from "./shell/effect-of.ts";
import { withoutMessage } from "./shell/file-arguments.ts";
import type { Step } from "./shell/read-command.ts";
import { UNKNOWN } from "./shell/script.ts";
import { fits, operandsOf, type Usage } from "./shell/usage.ts";

/** Allows no option but these. Git takes abbreviations, so a list of forbidden ones would have gaps. */
const only = (options: string): RegExp => new RegExp(`^-(?!(?:${options}|-)$)`);

const NEW_BRANCH = String.raw`\w[\w./-]*(?: (?:--(?:no-)?track )?\w[\w./~^-]*)?(?: -q)?$`;
const FORMATTER: Usage = { never: /^--?(?:plugin|config|require|exec|unsafe|toolexec|r$|e$)|^(?:https?|npm|jsr):/ };

/** Commands whose changes stay in the project and are easily undone, each with the arguments under which that holds. */
const LOCAL_CHANGES = new CommandTable<Usage>({
  "git add|stage": { never: only("[AuvNn]+|-(?:all|update|verbose|intent-to-add|dry-run|renormalize)") },
  "git restore --staged": { never: only("q") },
  "git commit": { never: only("[aqsv]+|F|-(?:all|quiet|signoff|verbose|allow-empty|no-edit|file|dry-run)|") },
  "git checkout|switch": { form: new RegExp(`^(?:-q )?(?:-[bc]|--create) ${NEW_BRANCH}`) },
  "git branch": { form: new RegExp(`^${NEW_BRANCH}`) },
  // A colon makes an address, or a refspec that moves a local branch.
  "git fetch": {
    never: only("[qvpt]+|-(?:all|prune|tags|no-tags|quiet|verbose|unshallow|dry-run|(?:depth|deepen)(?:=\\d+)?)"),
    form: /^[^:+]*$/,
  },
  mkdir: { never: only("[pv]+|-parents") },
  "prettier|black|isort|rustfmt|gofmt|gofumpt|goimports|shfmt|clang-format|pint|stylua|swiftformat|yapf|autopep8":
    FORMATTER,
  "go fmt, cargo fmt, ruff format, deno fmt, dotnet format, mix format, dart format, zig fmt, biome format": FORMATTER,
  "terraform fmt, tofu fmt, dprint fmt, taplo fmt, golangci-lint fmt, php-cs-fixer fix": FORMATTER,
});

const FORMAT_TASK =
  /^(?:(?:fmt|format|prettier)(?:[:_-](?:fix|write|all|code))?|(?:es)?lint[:_-]fix|fix[:_-](?:lint|format)|spotless(?:Apply|:apply)|ktlintFormat)$/;
const FIX_OPTION = /^(?:--(?:fix|write|apply|auto-?correct))$/;

/** Whether a step only stages, commits, starts a branch, fetches, makes a folder or formats, inside the project. */
export function changesLocally(step: Step, machine: Machine): boolean {
  const [program, all] = behindInterpreter(step.program, step.args);
  const args = program === "git" && all[0] === "commit" ? withoutMessage(all) : all;
  const found = LOCAL_CHANGES.find(program, args);
  // Only a formatter is expected among the project's own or downloaded tools.
  const known = found && (found.entry === FORMATTER || !step.unfamiliar) && fits(found.entry, found.rest);
  if (!known && !fixesStyle({ ...step, program, args })) return false;
  return [".", ...args.map((word) => word.replace(/^-(?:C|-[\w-]+=)/, ""))].every(
    (path) => !(step.worksIn + path).includes(UNKNOWN) && isInProject(locate(path, machine, step.worksIn), machine),
  );
}

/** A linter that is told to fix, or a task that formats, is a lint check in all else. */
function fixesStyle(step: Step): boolean {
  const runner = TASK_RUNNERS.find(step.program, step.args);
  const tasks = runner ? operandsOf(runner.rest, runner.entry.valued) : [];
  const args = step.args
    .filter((word) => !FIX_OPTION.test(word))
    .map((word) => (tasks.includes(word) && FORMAT_TASK.test(word) ? "lint" : word));
  if (args.join() === step.args.join()) return false;
  const { kinds, concern } = effectOf({ ...step, args });
  return !concern && kinds.includes("lint");
}
