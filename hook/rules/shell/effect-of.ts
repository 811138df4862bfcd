import type { VerificationKind } from "../../checks/verification/kinds.ts";
import { CHECKERS, kindOfTask, PLAIN_RUNNER_OPTION, TASK_RUNNERS, UNSAFE_CHECK_OPTION } from "./checkers.ts";
import type { Step } from "./read-command.ts";
import { ANSWERS_VERSION, READERS } from "./readers.ts";
import { UNKNOWN } from "./script.ts";
import { fits, operandsOf } from "./usage.ts";

export interface Effect {
  /** The checks that the step runs, even with options that make it more than a check. */
  kinds: VerificationKind[];
  /** What it may do besides reading and checking. Absent when that is all it does. */
  concern?: string;
}

/** What one program does with these arguments, by the tables. Its redirections and environment are not looked at. */
export function effectOf(step: Step): Effect {
  if (step.words.length === 0) return { kinds: [] };
  const [program, args] = behindInterpreter(step.program, step.args);
  if (!step.unfamiliar && asksForHelp(program, args)) return { kinds: [] };

  const reader = step.unfamiliar ? undefined : READERS.find(program, args);
  // A bare `export` prints the whole environment.
  const printsEnvironment = program === "export" && step.assignments.length === 0;
  if (reader && !printsEnvironment && fits(reader.entry, reader.rest)) return { kinds: [] };

  const check = checkOf(program, args);
  if (check) return check;
  if (reader) return { kinds: [], concern: `${reader.name} may do more than read with these arguments` };
  const subcommand = /^[a-z][a-z-]{1,20}$/.test(args[0] ?? "") ? ` ${args[0]}` : "";
  return { kinds: [], concern: `${program}${subcommand} is not known to only read or check` };
}

/** `python -m pytest` is pytest, and `php artisan test` is artisan. */
export function behindInterpreter(program: string, args: string[]): [string, string[]] {
  const [first = "", second = ""] = args;
  if (/^(?:python[\d.]*|py)$/.test(program)) {
    if (
      first === "-m" &&
      /^(?:pytest|unittest|mypy|ruff|flake8|pylint|black|isort|pip|json\.tool|py_compile|compileall)$/.test(second)
    ) {
      return [second, args.slice(2)];
    }
    if (first === "manage.py") return [first, args.slice(1)];
  }
  if (program === "php" && /^(?:artisan|vendor\/bin\/\w+)$/.test(first))
    return [first.replace(/.*\//, ""), args.slice(1)];
  // These run a program from node_modules when no script has its name.
  if (["pnpm", "yarn"].includes(program) && CHECKERS.find(first, args.slice(1))) return [first, args.slice(1)];
  return [program === "pip3" ? "pip" : program, args];
}

function asksForHelp(program: string, args: string[]): boolean {
  if (args.length !== 1) return false;
  if (!/^(?:--version|--help)$/.test(args[0] ?? ""))
    return args[0] === "-v" && /^(?:node|npm|pnpm|yarn|bun)$/.test(program);
  return ANSWERS_VERSION.test(program) || CHECKERS.find(program, []) !== undefined;
}

function checkOf(program: string, args: string[]): Effect | undefined {
  const checker = CHECKERS.find(program, args);
  const effect = checker
    ? { kinds: [checker.entry.kind], plain: fits(checker.entry, checker.rest) }
    : tasksOf(program, args);
  // A formatter that is not told to only check is no check at all.
  if (!effect || (checker?.entry.needs && !effect.plain)) return undefined;
  if (args.some((word) => /^--(?:help|version|collect-only|list|listTests)$/.test(word))) effect.kinds = [];
  const plain =
    effect.plain &&
    fits(
      { never: UNSAFE_CHECK_OPTION },
      args.filter((word) => word.startsWith("-") || word.includes(UNKNOWN)),
    );
  return { kinds: effect.kinds, concern: plain ? undefined : `${program} may do more than check with these arguments` };
}

function tasksOf(program: string, args: string[]): { kinds: VerificationKind[]; plain: boolean } | undefined {
  const found = TASK_RUNNERS.find(program, args);
  if (!found) return undefined;
  const { entry: runner, rest } = found;
  const operands = operandsOf(rest, runner.valued).filter((word) => !/^\d+$/.test(word));
  const tasks = runner.many ? operands.filter((task) => !(runner.cleans && task === "clean")) : operands.slice(0, 1);
  if (tasks.length === 0 && runner.builds) tasks.push("build");
  if (runner.never?.test(tasks[0] ?? "")) return undefined;
  const kinds = tasks.map(kindOfTask).filter((kind) => kind !== undefined);
  if (kinds.length === 0) return undefined;
  // An unknown option before the task may take the task's name as its value.
  const leading = runner.many ? [] : rest.slice(0, rest.indexOf(tasks[0] ?? ""));
  const known = leading.every(
    (word) => !word.startsWith("-") || runner.valued?.test(word) || PLAIN_RUNNER_OPTION.test(word),
  );
  return { kinds, plain: known && kinds.length === tasks.length && fits({ never: runner.never }, rest) };
}
