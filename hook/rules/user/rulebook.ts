import { changedPaths } from "../hard/changed-paths.ts";
import { locate } from "../locate.ts";
import type { Machine } from "../machine.ts";
import type { Layer, Step } from "../shell/read-command.ts";
import { UNKNOWN } from "../shell/script.ts";
import { fitsCommand, type Spelling, spellingsOf } from "./match-command.ts";
import { fitsFile, isIn } from "./match-path.ts";
import { type Pattern, parsePattern } from "./pattern.ts";
import { type Action, tightens, type UserRule, type UserRules } from "./rule.ts";
import { fitsText } from "./wildcards.ts";

export interface Match {
  rule: UserRule;
  /** The wrapper, or the bare command, that the rule names. */
  layer?: Layer;
}

/** What rules look at in a step: how it can be written down, and the located paths that it changes. */
interface Forms {
  step: Step;
  spellings: Spelling[];
  changed: string[];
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
  readonly hasProjectRules: boolean;
  readonly #rules: readonly UserRule[];
  #latest: Forms | undefined;

  constructor(
    { rules = [], project_rules = [], wrappers = [] }: UserRules,
    private readonly tool: string,
    private readonly machine: Machine,
  ) {
    this.#rules = project_rules.length > 0 ? [...rules, ...project_rules.filter(tightens)] : rules;
    this.wrappers = wrappers;
    this.hasProjectRules = project_rules.length > 0;
  }

  /** The first rule with this action that one command of a line matches. For a `lift`, name the hard rule. */
  ofStep(step: Step, action: Action, lifted?: string): Match | undefined {
    for (const rule of this.#rules) {
      if (rule.action !== action || rule.rule !== lifted) continue;
      const pattern = patternOf(rule);
      if (typeof pattern === "string" || pattern?.kind === "mcp") continue;
      if (pattern?.kind === "file") {
        if (!tightens(rule)) continue;
        for (const path of this.#formsOf(step).changed) if (this.#fitsFile(rule, pattern.path, path)) return { rule };
        continue;
      }
      const spelling = pattern && this.#spellingFor(rule, pattern, step);
      if ((spelling || !pattern) && this.#worksIn(rule, step)) return { rule, layer: spelling?.layer };
    }
    return undefined;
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

  #spellingFor(rule: UserRule, pattern: Pattern & { kind: "command" }, step: Step): Spelling | undefined {
    const leniently = tightens(rule);
    if (!leniently && pattern.tool !== this.tool) return undefined;
    return this.#formsOf(step).spellings.find((spelling) =>
      fitsCommand(pattern, spelling, step, this.machine, leniently),
    );
  }

  #formsOf(step: Step): Forms {
    if (this.#latest?.step !== step) {
      const changed = changedPaths(step).map((path) => locate(path, this.machine, step.directory));
      this.#latest = { step, spellings: spellingsOf(step), changed };
    }
    return this.#latest;
  }

  #fitsFile(rule: UserRule, pattern: string, path: string): boolean {
    return !path.startsWith(UNKNOWN) && fitsFile(rule, pattern, path, this.machine) && this.#isIn(rule, path);
  }

  #worksIn(rule: UserRule, { worksIn, otherwiseIn, words, assignments }: Step): boolean {
    if (rule.in === undefined) return true;
    if (otherwiseIn && !tightens(rule) && !this.#isIn(rule, locate(otherwiseIn, this.machine))) return false;
    const isElsewhere = [...words, ...assignments].some((word) => /^(?:--git-dir|GIT_(?:DIR|WORK_TREE)=)/.test(word));
    return this.#isIn(rule, isElsewhere ? UNKNOWN : locate(worksIn, this.machine));
  }

  #isIn(rule: UserRule, path: string): boolean {
    return isIn(rule, path, this.machine);
  }
}

export function firstOf(matches: readonly Match[], action: Action): Match | undefined {
  return matches.find(({ rule }) => rule.action === action);
}
