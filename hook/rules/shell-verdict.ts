import { secretKindOf } from "../redact/secret-names.ts";
import { brokenRule } from "./hard-rules.ts";
import { isWithin, locate } from "./locate.ts";
import type { Machine } from "./machine.ts";
import { isSensitiveGlob, isSensitivePath } from "./sensitive-paths.ts";
import { effectOf } from "./shell/effect-of.ts";
import { fileArguments, SEARCH } from "./shell/file-arguments.ts";
import { readCommand, type Step } from "./shell/read-command.ts";
import type { Dialect } from "./shell/script.ts";
import { judge, skip, trip, type Verdict } from "./verdict.ts";

/** Variables that choose which code a program loads or runs, or which server it talks to. */
const STEERING_VARIABLE =
  /^(?:LD_|DYLD_|GIT_|BASH|ZDOT|LESS|PERL|RUBY|PYTHON(?!UNBUF|DONT|HASH|WARN)|PYTEST_|NPM_CONFIG|YARN_|CARGO_(?!TERM)|RUSTC|DOCKER_|XDG_|PS\d|(?:ENV|IFS|CC|CXX|LD|AR|MAKE\w*|HOME|PWD)$)|(?:PATH|PAGER|EDITOR|VISUAL|BROWSER|SHELL|OPT|OPTS|OPTIONS|FLAGS|COMMAND|CMD|WRAPPER|RUNNER|PROG|PROXY|CONFIG|HOST|URL)$/i;
const HARMLESS_SETTING =
  /^(?:(?:GIT_|GH_)?PAGER=(?:cat)?|NODE_OPTIONS=--(?:max-old-space-size=\d+|experimental-vm-modules|no-warnings)|PYTHONPATH=(?:\.|(?:\.\/)?src)|GIT_TERMINAL_PROMPT=0|IFS=|GO\w*CACHE=\/tmp\/[\w/-]+)$/;

const OUTPUT_OPTION = /^(?:-o|--?[\w-]*(?:out|output|outdir|outfile|dir|file|profile|xml|report|path))(?:=(.*))?$/i;

export function shellVerdict(command: string, dialect: Dialect, machine: Machine): Verdict {
  const { steps, doubt, privateVariables } = readCommand(command, dialect);
  const rule = brokenRule(steps, machine);
  if (rule) return trip(rule);
  if (doubt) return judge(doubt);

  let checks = false;
  for (const step of steps) {
    const { kinds, concern } = effectOf(step);
    const reason =
      concern ?? writeConcern(step, kinds.length > 0, machine) ?? settingConcern(step) ?? secretConcern(step, machine);
    if (reason) return judge(reason);
    checks ||= kinds.length > 0;
  }
  if (privateVariables[0]) return judge(`it uses $${privateVariables[0]} from the environment`);
  return skip(checks ? "it only reads and runs the project's checks" : "it only reads");
}

function writeConcern({ writes, args, directory }: Step, isCheck: boolean, machine: Machine): string | undefined {
  if (writes.length > 0) return `it writes to ${writes[0]}`;
  if (!isCheck) return undefined;
  const outside = args
    .map((word, index) => {
      const option = word.startsWith("-") && OUTPUT_OPTION.exec(word);
      return option ? (option[1] ?? args[index + 1]) : undefined;
    })
    .find((output) => {
      if (!output || !/^(?:[/\\~]|[a-z]:)|\.\.[/\\]/i.test(output)) return false;
      const path = locate(output, machine, directory);
      return !/^\/(?:tmp\/|dev\/null$)/.test(path) && !isWithin(path, locate(machine.projectRoot, machine));
    });
  return outside && `it writes to ${outside}, outside the project`;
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
    const plain = /^[\w.,:=*+[\]-]*$/.test(value) && !/^(?:prod|live|staging)/i.test(value) && !secretKindOf(name);
    if (steers || (exported && !plain)) return `it sets ${name}`;
  }
  return undefined;
}

function secretConcern(step: Step, machine: Machine): string | undefined {
  const names = [...step.reads, ...fileArguments(step)];
  const directory = step.directory === "." ? "" : `${step.directory}/`;
  const sensitive =
    names.find((name) => [directory + name, ...name.split(/[=:]/, 4)].some(isSensitivePath)) ??
    step.globs.find(isSensitiveGlob) ??
    names.find((name) => /\/\.{0,2}\//.test(name) && isSensitivePath(locate(name, machine, step.directory)));
  if (sensitive) return `it names a sensitive path, ${sensitive}`;
  if (!SEARCH.test(step.program)) return undefined;
  const home = locate(machine.home, machine);
  const roots = names.length === 0 && directory ? ["."] : names;
  const wide = roots.find((name) => isWithin(home, locate(name, machine, step.directory)));
  return wide && "it searches the whole home directory, secrets included";
}
