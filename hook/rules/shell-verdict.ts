import { secretKindOf } from "../redact/secret-names.ts";
import { aimConcern, LIVE_SYSTEM } from "./aimed-checks.ts";
import { takesProjectRules } from "./hard/disables-jev.ts";
import { brokenRules, HARD_RULES, type HardRule } from "./hard-rules.ts";
import { changesLocally } from "./local-changes.ts";
import type { Machine } from "./machine.ts";
import { onlyRequestsToRead } from "./reading-requests.ts";
import { outsideConcern } from "./secret-reads/outside-settings.ts";
import { namedSecretFile } from "./secret-reads/shell-secrets.ts";
import { isSensitivePath } from "./sensitive-paths.ts";
import { effectOf } from "./shell/effect-of.ts";
import { readCommand, type Step } from "./shell/read-command.ts";
import type { Dialect } from "./shell/script.ts";
import type { UserRule } from "./user/rule.ts";
import type { Match, Rulebook } from "./user/rulebook.ts";
import { byRule, judge, skip, trip, type Verdict } from "./verdict.ts";

/** Variables that choose which code a program loads or runs, or which server it talks to. */
const STEERING_VARIABLE =
  /^(?:LD_|DYLD_|GIT_|BASH|ZDOT|LESS|PERL|RUBY|PYTHON(?!UNBUF|DONT|HASH|WARN)|PYTEST_|NPM_CONFIG|YARN_|CARGO_(?!TERM)|RUSTC|DOCKER_|XDG_|HUSKY|LEFTHOOK|PRE_COMMIT|CURL_|PS\d|(?:SKIP|ENV|IFS|CC|CXX|LD|AR|MAKE\w*|HOME|PWD)$)|(?:PATH|PAGER|EDITOR|VISUAL|BROWSER|SHELL|OPT|OPTS|OPTIONS|FLAGS|COMMAND|CMD|WRAPPER|RUNNER|PROG|PROXY|CONFIG|HOST|URL)$/i;
const HARMLESS_SETTING =
  /^(?:(?:GIT_|GH_)?PAGER=(?:cat)?|NODE_OPTIONS=--(?:max-old-space-size=\d+|experimental-vm-modules|no-warnings)|PYTHONPATH=(?:\.|(?:\.\/)?src)|GIT_TERMINAL_PROMPT=0|IFS=|GO\w*CACHE=\/tmp\/[\w/-]+)$/;

/** Why a harmless step is skipped. A line gives the last of these that one of its steps has. */
const READS = "it only reads";
const CHECKS = "it only reads and runs the project's checks";
const CHANGES = "its changes stay in the project and are easily undone";

/** With `strict`, what is local and reversible is judged too. */
export function shellVerdict(
  command: string,
  dialect: Dialect,
  machine: Machine,
  strict: boolean,
  book: Rulebook,
): Verdict {
  const { steps, guesses, opaque, privateVariables } = readCommand(command, dialect, book.wrappers);
  const firm = firmVerdict([...steps, ...guesses], machine, book);
  if (firm) return firm;
  if (opaque) return judge(opaque);

  const reasons = new Set<string>();
  let skippedBy: UserRule | undefined;
  for (const step of steps) {
    const verdict = programVerdict(step, machine, strict);
    const isInDoubt = verdict.verdict === "judge" || step.wrapperDoubt;
    const vouched = isInDoubt ? book.ofStep(step, "skip") : undefined;
    if (verdict.verdict === "judge" && !vouched) return verdict;
    // A rule that names a wrapper vouches for that wrapper too.
    const concern = (vouched ? vouched.layer?.doubt : step.wrapperDoubt) ?? surroundingConcern(step, machine);
    if (concern) return judge(concern);
    skippedBy ??= vouched?.rule;
    reasons.add(verdict.reason);
  }
  if (privateVariables[0]) return judge(`it uses $${privateVariables[0]} from the environment`);
  return skippedBy ? byRule(skippedBy) : skip([CHANGES, CHECKS].find((reason) => reasons.has(reason)) ?? READS);
}

/** What no `skip` can change: a `stop`, then a hard rule that is not lifted, then a `lift` or a `judge`. */
function firmVerdict(steps: Step[], machine: Machine, book: Rulebook): Verdict | undefined {
  const broken = new Set<HardRule>();
  let lift: Match | undefined;
  let asked: Match | undefined;
  for (const step of steps) {
    const stop = book.ofStep(step, "stop");
    if (stop) return byRule(stop.rule);
    if (book.hasProjectRules && takesProjectRules(step, machine)) broken.add("jev-disable");
    asked ??= book.ofStep(step, "judge");
    for (const name of brokenRules(step, machine)) {
      const lifted = name === "jev-disable" ? undefined : book.ofStep(step, "lift", name);
      lift ??= lifted;
      if (lifted) continue;
      broken.add(name);
      break;
    }
  }
  // A marker would clear any other rule of the line, and this one with it.
  const name = broken.has("jev-disable") ? "jev-disable" : HARD_RULES.find((rule) => broken.has(rule));
  if (name) return trip(name);
  const match = lift ?? asked;
  return match && byRule(match.rule);
}

/** The verdict on a program with its arguments. */
function programVerdict(step: Step, machine: Machine, strict: boolean): Verdict {
  if (step.foreign) return judge(`it runs ${step.words[0]}`);
  const { kinds, concern } = effectOf(step);
  if (concern) {
    if (!strict && changesLocally(step, machine)) return skip(CHANGES);
    return !strict && onlyRequestsToRead(step) ? skip(READS) : judge(concern);
  }
  if (kinds.length === 0) return skip(READS);
  const aim = aimConcern(step, kinds.includes("test"), machine);
  return aim ? judge(aim) : skip(CHECKS);
}

/** What gets even a harmless program judged: its redirections and settings, and the files that it names. */
function surroundingConcern(step: Step, machine: Machine): string | undefined {
  if (step.writes.length > 0) return `it writes to ${step.writes[0]}`;
  const secret = namedSecretFile(step);
  return settingConcern(step) ?? (secret ? `it names a sensitive path, ${secret}` : outsideConcern(step, machine));
}

function settingConcern({ assignments, words }: Step): string | undefined {
  const exported = words.length > 0;
  for (const assignment of assignments) {
    const name = assignment.slice(0, assignment.indexOf("="));
    const value = assignment.slice(name.length + 1);
    // Arithmetic runs a substitution that it finds in a variable's value.
    if (/[$`]/.test(value) || isSensitivePath(value)) return `it sets ${name}`;
    if (HARMLESS_SETTING.test(assignment)) continue;
    const steers = STEERING_VARIABLE.test(name) && (exported || name === "path" || name !== name.toLowerCase());
    const plain = /^[\w.,:=*+[\]-]*$/.test(value) && !LIVE_SYSTEM.test(value) && !secretKindOf(name);
    if (steers || (exported && !plain)) return `it sets ${name}`;
  }
  return undefined;
}
