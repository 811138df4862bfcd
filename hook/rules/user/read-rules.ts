import { isObject } from "../../json.ts";
import { HARD_RULES, isHardRule } from "../hard-rules.ts";
import { pathFault } from "./pattern.ts";
import { ACTIONS, type Action, tightens, type UserRule } from "./rule.ts";
import { patternOf } from "./rulebook.ts";

const MOST_RULES = 2000;
const MOST_WRAPPERS = 100;
const LONGEST_TEXT = 500;
const MEMBERS = new Set(["id", "action", "match", "rule", "in", "reason"]);

const EXAMPLES: Record<Action, string> = {
  stop: '{"action": "stop", "match": "Bash(terraform destroy *)"}',
  lift: '{"action": "lift", "rule": "git-reset-hard", "in": "~/scratch/**"}',
  judge: '{"action": "judge", "match": "Edit(migrations/**)"}',
  skip: '{"action": "skip", "match": "Bash(./scripts/check.sh *)"}',
};

/** The good rules of a file's `rules`. Each bad one adds a sentence with its place and an example to `problems`. */
export function readRules(given: unknown, problems: string[], allowed: readonly Action[] = ACTIONS): UserRule[] {
  if (!Array.isArray(given)) {
    problems.push(`rules must be a list, such as [${EXAMPLES.stop}]`);
    return [];
  }
  if (given.length > MOST_RULES) problems.push(`rules must be at most ${MOST_RULES}, so the rest are left out`);
  const rules: UserRule[] = [];
  const ids = new Set<string>();
  for (let place = 0; place < Math.min(given.length, MOST_RULES); place++) {
    const rule = readRule(given[place]);
    const where = `rule ${place + 1}`;
    if (typeof rule === "string") {
      const tighter = withoutStrayMembers(given[place]);
      if (tighter) rules.push(tighter);
      problems.push(
        `${where}${tighter ? " has a member that the hooks pass over" : ""}: ${rule}. A correct rule: ${exampleFor(given[place])}`,
      );
    } else if (!allowed.includes(rule.action)) {
      problems.push(`${where} is a ${rule.action} rule, and only ${allowed.join(" and ")} rules apply from this file`);
    } else {
      // The rule applies all the same: a name must not switch off a stop.
      if (rule.id !== undefined && ids.has(rule.id))
        problems.push(`${where}: its id must not be that of an earlier rule`);
      if (rule.id !== undefined) ids.add(rule.id);
      rules.push(rule);
    }
  }
  return rules;
}

/** A stray member, such as a comment, must not switch off a `stop`. In a `skip` it may be a misspelt limit. */
function withoutStrayMembers(given: unknown): UserRule | undefined {
  const rule =
    isObject(given) && readRule(Object.fromEntries(Object.entries(given).filter(([name]) => MEMBERS.has(name))));
  return typeof rule === "object" && tightens(rule) ? rule : undefined;
}

function exampleFor(given: unknown): string {
  return EXAMPLES[ACTIONS.find((action) => isObject(given) && action === given.action) ?? "stop"];
}

/** Gives the rule, or what is wrong with it. */
export function readRule(given: unknown): UserRule | string {
  if (!isObject(given)) return "it must be an object";
  const texts: Record<string, string> = {};
  for (const name in given) {
    const value = given[name];
    if (!MEMBERS.has(name)) return `${JSON.stringify(name)} is not part of a rule (use ${[...MEMBERS].join(", ")})`;
    if (value === undefined || (name === "reason" && !value)) continue;
    const text = typeof value === "string" ? value.trim() : "";
    if (text === "" || text.length > LONGEST_TEXT) return `"${name}" must be text of 1 to ${LONGEST_TEXT} characters`;
    texts[name] = name === "action" ? text.toLowerCase() : text;
  }
  const rule = texts as unknown as UserRule;
  return faultOf(rule) ?? rule;
}

function faultOf(rule: UserRule): string | undefined {
  const { id, action, match, rule: lifted, in: directory } = rule;
  if (!ACTIONS.includes(action)) return `"action" must be one of ${ACTIONS.join(", ")}`;
  if (action === "lift") {
    if (lifted === "jev-disable") return "jev-disable cannot be lifted";
    if (!isHardRule(lifted))
      return `"rule" must be a hard rule (${HARD_RULES.filter((name) => name !== "jev-disable").join(", ")})`;
    if (match === undefined && directory === undefined) return 'a lift must have "match", "in" or both';
  } else if (lifted !== undefined) return '"rule" must be left out, except in a lift';
  else if (match === undefined) return `a ${action} must have "match"`;

  const pattern = patternOf(rule);
  if (typeof pattern === "string") return `"match" ${pattern}`;
  if (action === "lift" && pattern && pattern.kind !== "command") return 'the "match" of a lift must be a command';
  const badPath = directory && pathFault(directory);
  if (badPath) return `"in" ${badPath}`;
  if (id === undefined || (/^\w[\w.-]{0,63}$/.test(id) && !isHardRule(id))) return undefined;
  return '"id" must be up to 64 letters, digits, dots and dashes, and not the name of a hard rule';
}

export function readWrappers(given: unknown, problems: string[]): string[] {
  if (!Array.isArray(given) || given.length > MOST_WRAPPERS) {
    problems.push(`wrappers must be a list of at most ${MOST_WRAPPERS} prefixes, such as ["corp-run --"]`);
    return [];
  }
  return given.flatMap((wrapper, place) => {
    const words = typeof wrapper === "string" ? wrapper.trim().replace(/\s+/g, " ") : "";
    if (/^[\w./~][\w./~@=:+, -]{0,200}$/.test(words)) return [words];
    problems.push(`wrapper ${place + 1} must be plain words with no wildcard or quote, such as "corp-run --"`);
    return [];
  });
}
