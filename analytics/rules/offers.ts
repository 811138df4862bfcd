import { homedir } from "node:os";
import { recordedWorld } from "../../hook/cassette/recorded-world.ts";
import { isStrict } from "../../hook/checks/gate/names.ts";
import { maskSecrets } from "../../hook/redact/mask.ts";
import { brokenRules, isHardRule } from "../../hook/rules/hard-rules.ts";
import { isWithin, locate } from "../../hook/rules/locate.ts";
import type { Machine } from "../../hook/rules/machine.ts";
import { prefilter } from "../../hook/rules/prefilter.ts";
import { commandReadsSecret } from "../../hook/rules/secret-reads/shell-secrets.ts";
import { CHECKERS, TASK_RUNNERS } from "../../hook/rules/shell/checkers.ts";
import { readCommand, type Step } from "../../hook/rules/shell/read-command.ts";
import { READERS } from "../../hook/rules/shell/readers.ts";
import { dialectOf } from "../../hook/rules/shell/script.ts";
import type { UserRule, UserRules } from "../../hook/rules/user/rule.ts";
import type { Verdict } from "../../hook/rules/verdict.ts";
import { hasSubcommands, subcommandOf } from "../offline/backtest/command-group.ts";
import type { GatedCall } from "../offline/backtest/tally.ts";
import { shellWord } from "../report/shell-word.ts";

export interface ShellCall {
  tool: string;
  command: string;
  machine: Machine;
}

export const machineOf = ({ place }: Pick<GatedCall, "place">): Machine => recordedWorld({ machine: place }).machine;

/** For a call of which only the log knows, and so neither its project nor its directory. */
export const thisMachineIn = (cwd: string): Machine =>
  machineOf({ place: { platform: process.platform, home: homedir(), projectRoot: cwd, cwd } });

export const isLiftable = (name: string | undefined): boolean => isHardRule(name) && name !== "jev-disable";

type InForce = UserRules & { gate?: string };

/** What these do lies wholly in their arguments, so no past call says anything of the next. */
const NEVER_OFFERED = new RegExp(
  `^(?:${[
    String.raw`(?:python|pypy|ruby|perl|php|lua|node)[\d.]*|py|tsx|ts-node|java|Rscript|julia|osascript|expect|[gm]?awk`,
    "(?:ba|z|da|k|fi|c|tc)?sh|pwsh|powershell|cmd|source|eval|exec|export|sudo|su|tmux|screen|vim?|nvim|open|claude|codex|xargs|parallel",
    "rm|rmdir|mv|cp|ln|dd|tee|touch|install|truncate|shred|unlink|trash|ch(?:mod|own|grp)|tar|unzip|zip|gzip|patch|rsync",
    "(?:p|x)?kill(?:all)?|u?mount|crontab|launchctl|service|shutdown|reboot|defaults|ip|iptables|\\w+-compose|security|gpg|openssl",
    "curl|wget|https?|ssh|scp|sftp|ftp|nc|ncat|socat|telnet|mail|sendmail",
    "psql|pg_\\w+|mysql\\w*|mariadb|sqlite3?|duckdb|mongo\\w*|redis-cli|clickhouse\\S*|bq|jev\\S*|[A-Z][a-z]+-[A-Z]\\w+",
  ].join("|")})$`,
);
const RISKY_WORD =
  /(?<![a-z])(?:deploy|publish|release|push|upload|send|sync|prod|production|live|delete|destroy|drop|remove|rm|purge|prune|wipe|nuke|clean|reset|restore|rollback|migrate|seed|apply|kill|stop|down|restart|exec|eval|run|shell|sql|(?:un)?install|login|secrets?|token)(?![a-z])/i;
/** Of a program with many subcommands, only these are offered. */
const MILD_SUBCOMMAND =
  /^(?:list|ls|view|show|status|logs|ps|diff|checks|watch|build|plan|validate|generate|tidy|fmt)$/;
const PLAIN_WORD = /^[\w.~/][\w./:@=+~^-]*$/;
const NAME = /^[a-z][\w:-]{0,40}$/;

/**
 * The narrow `skip` rule under which this call would not be judged. There is none for an interpreter, for a program or
 * a name that suggests harm, or when no single rule is enough.
 */
export function skipRuleFor(call: ShellCall, inForce: InForce = {}): UserRule | undefined {
  const dialect = dialectOf(call.tool);
  if (!dialect) return undefined;
  const patterns = readCommand(call.command, dialect, inForce.wrappers).steps.flatMap(
    (step) => patternFor(step, call.machine) ?? [],
  );
  // Most calls have no pattern, and a verdict takes longer to find.
  if (patterns.length === 0 || verdictOn(call, inForce).verdict !== "judge") return undefined;
  if (commandReadsSecret(call.command, dialect, inForce.wrappers)) return undefined;
  return [...new Set(patterns)]
    .map((pattern): UserRule => ({ action: "skip", match: `${call.tool}(${pattern})` }))
    .find((rule) => verdictOn(call, inForce, rule).verdict === "skip");
}

/** The `rules` command that would skip this call, safe to paste, or nothing where `suggest` would never offer one. */
export function skipCommandFor(call: ShellCall, inForce: InForce = {}): string | undefined {
  const rule = skipRuleFor(call, inForce);
  return rule && addCommandOf(rule);
}

function patternFor(step: Step, machine: Machine): string | undefined {
  const { program, args, words } = step;
  // Help on a group of subcommands says nothing of the group.
  if (args.includes("--help")) return undefined;
  const isScript = /^(?:ba|z)?sh$/.test(program) && /^[^-]/.test(args[0] ?? "");
  const [called = "", first = ""] = isScript ? args : words;
  const own = NAME.test(first) ? [first] : [];
  if (isScript || step.foreign) {
    const [path, project] = [locate(called, machine, step.directory), locate(machine.projectRoot, machine)];
    const isOffered = isWithin(path, project) && !NEVER_OFFERED.test(path.replace(/.*\//, ""));
    return isOffered ? patternOf([`.${path.slice(project.length)}`, ...own], " *") : undefined;
  }
  const runner = TASK_RUNNERS.find(program, args);
  const task = runner?.rest[0] ?? "";
  if (runner && NAME.test(task) && (/ run/.test(runner.name) || runner.entry.many || /^(?:just|task)$/.test(program))) {
    // Where a further word may be a further task, the rule allows none.
    const pattern = patternOf([task], / run/.test(runner.name) && !runner.entry.many ? " *" : "");
    return pattern && `${runner.name} ${pattern}`;
  }
  if (hasSubcommands(program)) {
    const subcommand = subcommandOf(step);
    return MILD_SUBCOMMAND.test(subcommand.at(-1) ?? "") ? patternOf([program, ...subcommand], " *") : undefined;
  }
  // A known reader or check is judged only when its arguments make it more than that.
  if (runner || NEVER_OFFERED.test(program) || READERS.find(program, args) || CHECKERS.find(program, args))
    return undefined;
  // A second plain word may be a subcommand too, as in `tracker label add`.
  const subcommand = [...own, ...(own.length > 0 && /^[a-z]+$/.test(args[1] ?? "") ? args.slice(1, 2) : [])];
  // With options first, or nothing at all, its subcommands are not known, and so no other argument is allowed.
  return subcommand.length > 0 ? patternOf([called, ...subcommand], " *") : exactly(words, RISKY_WORD);
}

function patternOf(words: string[], ending: string): string | undefined {
  const text = words.every((word) => PLAIN_WORD.test(word)) ? exactly(words, RISKY_WORD) : undefined;
  return text && text + ending;
}

/** These words as a pattern, if they need no quotes and hold no secret. */
function exactly(words: string[], refused?: RegExp): string | undefined {
  const text = words.join(" ");
  const isPlain = text.length <= 120 && words.every((word) => /^[\w./:@=+~^,-]+$/.test(word));
  return isPlain && maskSecrets(text) === text && !refused?.test(text) ? text : undefined;
}

/** The `lift` that would leave this tripped call to Jev: for git's rules in its directory, if that is known. */
export function liftRuleFor(call: ShellCall, inForce: InForce, isPlaceKnown: boolean): UserRule | undefined {
  const { tool, command, machine } = call;
  const { verdict, rule } = verdictOn(call, inForce);
  const dialect = dialectOf(tool);
  if (!dialect || verdict !== "trip" || !isHardRule(rule)) return undefined;
  const step = readCommand(command, dialect, inForce.wrappers).steps.find((each) =>
    brokenRules(each, machine).includes(rule),
  );
  if (!step) return undefined;
  const [path, project] = [locate(step.worksIn, machine), locate(machine.projectRoot, machine)];
  const directory = isWithin(path, project) ? project : path;
  const words = exactly(step.words);
  const byPlace =
    isPlaceKnown && step.program === "git" && !isWithin(locate("~", machine), directory) && !directory.includes("*");
  if (!byPlace && !words) return undefined;
  const lift: UserRule = {
    action: "lift",
    rule,
    ...(byPlace ? { in: `${directory}/**` } : { match: `${tool}(${words})` }),
  };
  return verdictOn(call, inForce, lift).verdict === "judge" ? lift : undefined;
}

export function verdictOn({ tool, command, machine }: ShellCall, inForce: InForce, ...more: UserRule[]): Verdict {
  const strict = isStrict(inForce.gate);
  return prefilter(tool, { command }, machine, strict, { ...inForce, rules: [...(inForce.rules ?? []), ...more] });
}

export function addCommandOf({ action, match, rule, in: directory, reason }: UserRule): string {
  const words = [action, rule, match, directory && "--in", directory, reason && "--reason", reason].filter(
    (word) => word !== undefined,
  );
  return `jev-report rules add ${words.map(shellWord).join(" ")}`;
}
