import { changedPaths } from "../hard/changed-paths.ts";
import { locate } from "../locate.ts";
import type { Machine } from "../machine.ts";
import type { Layer, Step } from "../shell/read-command.ts";
import { UNKNOWN } from "../shell/script.ts";
import { fitsCommand, type Spelling, spellingsOf } from "./match-command.ts";
import { fitsFile, isIn } from "./match-path.ts";
import { type Pattern, parsePattern } from "./pattern.ts";
import { tightens, type UserRule, type UserRules } from "./rule.ts";
import { fitsText } from "./wildcards.ts";

export interface Match {
  rule: UserRule;
  /** The wrapper, or the bare command, that the rule names. */
  layer?: Layer;
}

const patterns = new WeakMap<UserRule, Pattern | string>();

/** A rule's pattern, taken apart once. A rule with no `match` has none, and a text says why a bad one has none. */
export function patternOf(rule: UserRule): Pattern | string | undefined {
  if (rule.match === undefined) return undefined;
  const pattern = patterns.get(rule) ?? parsePattern(rule.match);
  patterns.set(rule, pattern);
  return pattern;
}

/** The rules of the user and of the project, held against one call. */
export class Rulebook {
  readonly wrappers: readonly string[];
  readonly #rules: readonly UserRule[];

  constructor(
    { rules = [], project_rules = [], wrappers = [] }: UserRules,
    private readonly tool: string,
    private readonly machine: Machine,
  ) {
    this.#rules = [...rules, ...project_rules.filter(tightens)];
    this.wrappers = wrappers;
  }

  /** The rules that one command of a line matches. */
  ofStep(step: Step): Match[] {
    if (this.#rules.length === 0) return [];
    const spellings = spellingsOf(step);
    const matches: Match[] = [];
    for (const rule of this.#rules) {
      const pattern = patternOf(rule);
      if (typeof pattern === "string" || pattern?.kind === "mcp") continue;
      if (pattern?.kind === "file") {
        if (tightens(rule) && this.#changedBy(step).some((path) => this.#fitsFile(rule, pattern.path, path)))
          matches.push({ rule });
        continue;
      }
      const spelling = pattern && this.#spellingFor(rule, pattern, spellings, step);
      if ((spelling || !pattern) && this.#worksIn(rule, step)) matches.push({ rule, layer: spelling?.layer });
    }
    return matches;
  }

  /** The rules that a call of an editing tool matches, by its file's path as written and with links followed. */
  ofFile(written: string, real: string): Match[] {
    return this.#matching((rule, pattern) => {
      if (pattern.kind !== "file" || (pattern.tool !== "Edit" && pattern.tool !== this.tool)) return false;
      return (
        this.#fitsFile(rule, pattern.path, real) || (tightens(rule) && this.#fitsFile(rule, pattern.path, written))
      );
    });
  }

  ofMcpCall(): Match[] {
    return this.#matching(
      (rule, pattern) =>
        pattern.kind === "mcp" && fitsText(pattern.tool, this.tool) && this.#isIn(rule, locate(".", this.machine)),
    );
  }

  #matching(fits: (rule: UserRule, pattern: Pattern) => boolean): Match[] {
    return this.#rules.flatMap((rule) => {
      const pattern = patternOf(rule);
      return typeof pattern === "object" && fits(rule, pattern) ? [{ rule }] : [];
    });
  }

  #spellingFor(
    rule: UserRule,
    pattern: Pattern & { kind: "command" },
    spellings: Spelling[],
    step: Step,
  ): Spelling | undefined {
    const leniently = tightens(rule);
    if (!leniently && pattern.tool !== this.tool) return undefined;
    for (const spelling of spellings)
      if (fitsCommand(pattern, spelling, step, this.machine, leniently)) return spelling;
    return undefined;
  }

  #changedBy(step: Step): string[] {
    return changedPaths(step).map((path) => locate(path, this.machine, step.directory));
  }

  #fitsFile(rule: UserRule, pattern: string, path: string): boolean {
    return !path.startsWith(UNKNOWN) && fitsFile(pattern, path, this.machine, tightens(rule)) && this.#isIn(rule, path);
  }

  #worksIn(rule: UserRule, { worksIn, words, assignments }: Step): boolean {
    if (rule.in === undefined) return true;
    const isElsewhere = [...words, ...assignments].some((word) => /^(?:--git-dir|GIT_(?:DIR|WORK_TREE)=)/.test(word));
    return this.#isIn(rule, isElsewhere ? UNKNOWN : locate(worksIn, this.machine));
  }

  #isIn(rule: UserRule, path: string): boolean {
    return rule.in === undefined || isIn(rule.in, path, this.machine, tightens(rule));
  }
}

export function firstOf(matches: readonly Match[], action: UserRule["action"]): Match | undefined {
  return matches.find(({ rule }) => rule.action === action);
}
