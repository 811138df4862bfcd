import { SECRET_NOUN, wordsOfName } from "../secret-reads/secret-commands.ts";
import { namedSecretFile, showsVariable } from "../secret-reads/shell-secrets.ts";
import { mayHoldSecrets } from "../sensitive-paths.ts";
import { CHECKERS, TASK_RUNNERS } from "./checkers.ts";
import { CommandTable } from "./command-table.ts";
import { COMPANIONS, FILTERS } from "./companions.ts";
import { effectOf } from "./effect-of.ts";
import { type Reading, readCommand, type Step } from "./read-command.ts";
import { assumePlain, type Dialect, joinDirectory, UNKNOWN } from "./script.ts";
import { fits, operandsOf } from "./usage.ts";

type Role = "check" | "companion" | "other";

/** These make a check change files too, which does not change what it prints. */
const REWRITES = /^(?:-u|--(?:fix|write|apply|unsafe|update|snapshot-update|auto-?correct)[\w-]*)$/;
const TASK_VARIANT = /(?<=^(?:test|lint|build|check))[:-](?:fix|update|db|prod|production|staging|release)$/;
const CHORE = /^(?:fmt|format|clean|tidy|install|deps)(?::\w+)?$/;
/** With these, a task runner prints every variable. */
const DUMPS_SETTINGS = new CommandTable({
  "make|gmake": /^(?:-[a-z]*p|--print-data-base)/,
  "mvn|mvnw|gradle|gradlew": /^(?:-X|-d|--debug)$/,
});
/** A script whose whole name says what it is, which is as much as is known of `make test`. */
const CHECK_SCRIPT =
  /^(?:.*\/(?:run[-_])?(?:tests?|build|lint)|(?:.*\/)?(?:run[-_]?)?(?:tests?|build|lint)\.(?:sh|ps1|py|[cm]?js))$/;
const INTERPRETER = /^(?:(?:ba|z)?sh|python3?|node|pwsh)$/;
const LOADS_SETTINGS = /^(?:source|\.)$/;
const SHOWS_SOMETHING = /\b(?:print|show|dump|config|vars)\b/;
/** Compilers write where they are told, so the gate does not count them as checks. */
const COMPILERS = new CommandTable({
  "cc|gcc|g++|clang|clang++|rustc|javac|kotlinc|swiftc|msbuild, bun build, go install": { never: /^-(?:E|dM)$/ },
});

/** Programs that run a command in the container or on the host that they name first, with their valued options. */
const CARRIERS = new CommandTable({
  "docker exec|run, podman exec|run, docker compose exec|run, docker-compose exec|run":
    /^(?:-[euvwp]|--(?:env|env-file|user|volume|workdir|name|network|platform))$/,
  "kubectl exec": /^-[cn]$/,
  ssh: /^-[pilFJo]$/,
});

/** Setting a variable to plain text and showing the exit status, which the PowerShell reader takes for expressions. */
const PLAIN_POWERSHELL = /(?<=^|[;\n])\s*\$env:\w+\s*=\s*(?:'[^']*'|"[^"$`]*"|\d+)|\$(?:LASTEXITCODE\b|\?)/gi;

/** Whether a line runs a test, build, lint or type check, and each other part of it is known to print nothing private. */
export function onlyRunsChecks(command: string, dialect: Dialect, wrappers: readonly string[] = []): boolean {
  const reading = readCommand(
    dialect === "powershell" ? command.replace(PLAIN_POWERSHELL, "") : command,
    dialect,
    wrappers,
  );
  if (reading.opaque || tracesSettings(reading) || showsVariable(reading)) return false;
  const logs = new Set<string>();
  let runsCheck = false;
  for (const step of reading.steps) {
    const role = roleOf(step, logs);
    if (role === "other" || step.hasSecrets) return false;
    runsCheck ||= role === "check";
    const written = step.program === "tee" ? operandsOf(step.args) : step.writes;
    if (role === "check" || step.piped || step.program === "")
      for (const file of written)
        if (!file.includes(UNKNOWN) && !mayHoldSecrets(file)) logs.add(joinDirectory(step.directory, file));
  }
  return runsCheck;
}

/** Under `set -x` or `bash -x`, the shell prints each value that it loads or uses. */
function tracesSettings({ steps, privateVariables }: Reading): boolean {
  const traces = ({ words: [name = "", ...args] }: Step): boolean =>
    /^set$|sh$/.test(name) && args.some((word) => /^(?:-[a-z]*[xv][a-z]*|xtrace|verbose)$/.test(word));
  return (
    steps.some(traces) && (privateVariables.length > 0 || steps.some(({ program }) => LOADS_SETTINGS.test(program)))
  );
}

/** `logs` are the files into which the line has put a check's output. */
function roleOf(step: Step, logs: ReadonlySet<string>): Role {
  const { program, args, assignments } = step;
  const isLog = (file: string): boolean => file === "/dev/null" || logs.has(joinDirectory(step.directory, file));
  // A loop's list, or a bare assignment.
  if (program === "" && assignments.length > 0 && step.words.length === 0) return "companion";
  if (!step.reads.every(isLog)) return "other";
  if (program === "" || (program === "export" && assignments.length > 0 && args.length === 0)) return "companion";

  const role = checkRole(step);
  if (role) return role;
  if (/[/\\]/.test(step.words[0]?.replace(/^(?:\/usr)?\/bin\//, "") ?? "")) return "other";
  const companion = COMPANIONS.find(program, args);
  if (companion && fits(companion.entry, companion.rest.map(assumePlain))) return "companion";
  const files = FILTERS.find(program, args)?.entry(args);
  // With nothing piped in, rg searches the folder.
  if (files?.every(isLog) && (files.length > 0 || step.piped || program !== "rg")) return "companion";
  if (args.length === 1 && /^(?:--version|-v)$/.test(args[0] ?? "") && !effectOf(step).concern) return "companion";
  return carriesChecks(step) ? "check" : "other";
}

function checkRole(step: Step): Role | undefined {
  const { program } = step;
  let args = step.args.filter((word) => !REWRITES.test(word)).map(assumePlain);
  if (runsCheckScript(step)) return "check";
  const compiler = COMPILERS.find(program, args);
  if (compiler) return fits(compiler.entry, args) && !namedSecretFile(step) ? "check" : "other";

  const runner = CHECKERS.find(program, args) ? undefined : TASK_RUNNERS.find(program, args);
  if (runner) {
    const operands = operandsOf(runner.rest, runner.entry.valued);
    const tasks = runner.entry.many ? operands : operands.slice(0, 1);
    if (asksToShow(tasks)) return "other";
    if (args.some((word) => DUMPS_SETTINGS.find(program, [])?.entry.test(word))) return "other";
    // To Maven, installing is building and testing first.
    if (/^mvnw?$/.test(program) && tasks.includes("install")) args = [...args, "verify"];
    else if (tasks.length > 0 && tasks.every((task) => CHORE.test(task))) return "companion";
    // `make test VERBOSE=1` names one task.
    args = args
      .filter((word) => !CHORE.test(word) && !/^\w+=/.test(word))
      .map((word) => word.replace(TASK_VARIANT, ""));
  }
  const { kinds, concern } = effectOf({ ...step, args });
  if (kinds.length === 0 || concern) return undefined;
  // A linter or a compiler quotes the file that it is given. Without a dot, `secrets` is the name of a package.
  const files = step.words.filter((word, at) => at === 0 || /\.\w[^/]*$/.test(word));
  return !kinds.includes("test") && namedSecretFile({ ...step, words: files }) ? "other" : "check";
}

function runsCheckScript({ program, words }: Step): boolean {
  const [script = "", ...args] = INTERPRETER.test(program) ? words.slice(1) : words;
  return CHECK_SCRIPT.test(script) && !script.endsWith("/bin/test") && !asksToShow(args);
}

function asksToShow(words: readonly string[]): boolean {
  const names = wordsOfName(words.join(" "));
  return SECRET_NOUN.test(names) || SHOWS_SOMETHING.test(names);
}

function carriesChecks({ program, args }: Step): boolean {
  const carrier = CARRIERS.find(program, args);
  if (!carrier || args.some((word) => word.startsWith("--entrypoint"))) return false;
  const { entry: valued, rest } = carrier;
  const [, start] = rest.flatMap((word, at) => (word.startsWith("-") || valued.test(rest[at - 1] ?? "") ? [] : [at]));
  const words = start === undefined ? [] : rest.slice(start);
  // One level is all that real lines use, and it keeps the work in step with the line's length.
  if (words.some((word) => word.includes(UNKNOWN) || /\b(?:ssh|docker|podman|kubectl)\b/.test(word))) return false;
  // ssh hands its words to a shell, while a container gets them as they are.
  const spelled = program === "ssh" ? words : words.map((word) => `'${word.replaceAll("'", "'\\''")}'`);
  return onlyRunsChecks(spelled.join(" "), "bash");
}
