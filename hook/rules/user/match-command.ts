import { locate } from "../locate.ts";
import type { Machine } from "../machine.ts";
import type { Layer, Step } from "../shell/read-command.ts";
import { UNKNOWN } from "../shell/script.ts";
import type { Pattern } from "./pattern.ts";
import { fitsText } from "./wildcards.ts";

type CommandPattern = Extract<Pattern, { kind: "command" }>;

/** One way to write down what a step runs. */
export interface Spelling {
  /** The program as it was called, and its name alone. */
  called: string;
  name: string;
  args: string;
  layer: Layer;
  /** It may not be what runs, so only a rule that tightens takes it. */
  isLoose: boolean;
}

const RUNS_SCRIPT = /^(?:(?:ba|z|da)?sh|source|\.)$/;
const TAKES_PROSE = new Set(["git", "gh", "glab", "jj", "hg", "svn"]);
const PROSE_OPTION = /^(?:-[a-z]*m|--(?:message|body|title|notes|description))$/;
const ATTACHED_PROSE = /^(-a?m(?=.)|--(?:message|body|title|notes|description)=).*/s;
const MOST_LEADING_OPTIONS = 16;

/** The step under each of its wrappers and bare, with and without the options before its subcommand. */
export function spellingsOf(step: Step): Spelling[] {
  const spellings: Spelling[] = [];
  for (const layer of step.layers) {
    const [called = "", ...written] = layer.words;
    const args = TAKES_PROSE.has(step.program) ? withoutProse(written) : written;
    const add = (path: string, rest: string[], isLoose: boolean): void => {
      const spelled = path.replaceAll("\\", "/");
      const name = spelled.slice(spelled.lastIndexOf("/") + 1).replace(/\.(?:exe|cmd|bat)$/i, "");
      const isUncertain = isLoose || layer.fetched || layer.words.some((word) => word.includes(UNKNOWN));
      spellings.push({ called: spelled, name, args: rest.join(" "), layer, isLoose: isUncertain });
    };
    add(called, args, false);
    const subcommandAt = layer === step.layers.at(-1) ? args.length - step.args.length : 0;
    if (subcommandAt > 0) add(called, args.slice(subcommandAt), false);
    const starts = afterOptions(args);
    for (const at of starts) add(called, args.slice(at), true);
    for (const at of RUNS_SCRIPT.test(called.replace(/.*\//, "")) ? [0, ...starts] : []) {
      const script = args[at] ?? "-";
      if (!script.startsWith("-"))
        add(script.includes("/") ? script : `./${script}`, args.slice(at + 1), at > 0 || called.includes("/"));
    }
    for (const assignment of step.assignments) {
      spellings.push({ called: assignment, name: assignment, args: [called, ...args].join(" "), layer, isLoose: true });
    }
  }
  return spellings;
}

/** What a commit or a pull request says is no part of what the command does. */
function withoutProse(args: string[]): string[] {
  return args.map((word, at) =>
    PROSE_OPTION.test(args[at - 1] ?? "") && /\s/.test(word)
      ? "…"
      : /\s/.test(word)
        ? word.replace(ATTACHED_PROSE, "$1…")
        : word,
  );
}

/** Where the subcommand may stand, when nothing says which of the leading options take a value. */
function afterOptions(args: string[]): number[] {
  const isOption = (at: number): boolean => args[at]?.startsWith("-") ?? false;
  const places: number[] = [];
  for (let at = 1; at < Math.min(args.length, MOST_LEADING_OPTIONS) && (isOption(at - 1) || isOption(at - 2)); at++) {
    places.push(at);
  }
  return places;
}

/** With `leniently`, a program is known by its name wherever it lies. Without, it must be the one that the rule names. */
export function fitsCommand(
  { program, args }: CommandPattern,
  spelling: Spelling,
  step: Step,
  machine: Machine,
  leniently: boolean,
): boolean {
  if (spelling.isLoose && !leniently) return false;
  if (program.includes("*")) {
    const calls = leniently ? [spelling.called, spelling.name] : [spelling.called];
    return calls.some((called) => fitsArgs(`${program} ${args}`.trimEnd(), `${called} ${spelling.args}`.trimEnd()));
  }
  if (!program.includes(spelling.name) || !fitsArgs(args, spelling.args)) return false;
  if (/[/\\]/.test(program) && !program.includes("=")) {
    return (
      spelling.called.includes("/") &&
      isScript(program, locate(spelling.called, machine, step.directory), machine, leniently)
    );
  }
  return program === spelling.called || (program === spelling.name && (leniently || spelling.layer.isSystem));
}

/** A last ` *` also stands for no arguments. */
function fitsArgs(pattern: string, args: string): boolean {
  return fitsText(pattern, args) || (pattern.endsWith(" *") && fitsText(pattern.slice(0, -2), args));
}

function isScript(program: string, path: string, machine: Machine, leniently: boolean): boolean {
  if ([machine.projectRoot, machine.cwd].some((folder) => locate(program, machine, folder) === path)) return true;
  return leniently && (path.includes(UNKNOWN) || path.endsWith(locate(program, machine, "/")));
}
