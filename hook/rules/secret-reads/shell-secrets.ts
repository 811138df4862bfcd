import { secretKindOf } from "../../redact/secret-names.ts";
import { aimsAtSecrets, isSensitiveGlob, mayHoldSecrets } from "../sensitive-paths.ts";
import { effectOf } from "../shell/effect-of.ts";
import { fileArguments } from "../shell/file-arguments.ts";
import { MAX_COMMAND_LENGTH, type Reading, readCommand, type Step } from "../shell/read-command.ts";
import { type Dialect, UNKNOWN } from "../shell/script.ts";
import {
  SECRET_CODE,
  SECRET_COMMANDS,
  SECRET_NOUN,
  SECRET_PLACE,
  SECRET_STORE,
  wordsOfName,
} from "./secret-commands.ts";

/** Their arguments are prose or names, and never code to run. */
const TAKES_NO_CODE = /^(?:echo|printf|git|gh|glab|cd|ls|mkdir|rm|touch|find|[ef]?grep|rg|ag|sed|cat|head|tail|tee)$/;
const VARIABLE = /\$\{?(?:env:)?(\w+)|%(\w+)%/gi;
const ENVIRONMENT_OBJECT = /\bENV[[.]|\bp(?:uts|p)? ENV\b/;
/** Enough of what follows a program's name to tell what it is asked for. */
const MOST_ARGUMENTS = 8;

const isSecretVariable = (name: string): boolean =>
  secretKindOf(name) !== undefined || /(?:^|_)(?:url|uri|dsn|pat|conn\w*)$/i.test(name);

/** Whether any part of a command line reads a secret. It leans toward yes. */
export function commandReadsSecret(command: string, dialect: Dialect, wrappers: readonly string[] = []): boolean {
  if (command.length > MAX_COMMAND_LENGTH) return true;
  const reading = readCommand(command, dialect, wrappers);
  if (reading.opaque && codeReadsSecret(command)) return true;
  return showsVariable(reading) || reading.steps.some(stepReadsSecret);
}

/** Whether a line prints a variable from the environment, or gives a secret one to a program that may repeat it. */
export function showsVariable({ steps, privateVariables }: Reading): boolean {
  if (privateVariables.length === 0) return false;
  const hasSecret = privateVariables.some(isSecretVariable);
  return steps.some(({ program, words, input = "", writes }) => {
    if (writes.length === 0 && /[$\0]/.test(input)) return true;
    return (hasSecret || program === "echo" || program === "printf") && words.some((word) => word.includes(UNKNOWN));
  });
}

/** The first file or glob of a step that may hold secrets. */
export function namedSecretFile(step: Step): string | undefined {
  const folder = step.directory === "." ? "" : `${step.directory}/`;
  const isSecret = (name: string): boolean =>
    [...new Set([folder + name, ...name.split(/[=:@]/, 4)])].some(
      (path) => mayHoldSecrets(path) || aimsAtSecrets(path),
    );
  return [...step.reads, ...fileArguments(step)].find(isSecret) ?? step.globs.find(isSensitiveGlob);
}

function stepReadsSecret(step: Step): boolean {
  const { program, args, input = "" } = step;
  // Under a secret runner, any program that is not known may print what it was handed.
  if (step.hasSecrets && (step.foreign || effectOf(step).concern)) return true;
  // With a value to set, `export` and its kin print nothing.
  const assigns = step.assignments.length > 0 && /^(?:export|declare|typeset|readonly)$/.test(program);
  if (namedSecretFile(step) || (!assigns && printsSecret(program, args))) return true;
  if (["git", "gh", "glab"].includes(program)) return args.slice(0, 3).some(isSecretSubcommand);
  if (TAKES_NO_CODE.test(program) || !effectOf(step).concern) return false;
  return codeReadsSecret([program, ...args, input].join(" "));
}

const isSecretSubcommand = (word: string): boolean => /^[\w:-]+$/.test(word) && SECRET_NOUN.test(wordsOfName(word));

function printsSecret(program: string, args: string[]): boolean {
  const found = SECRET_COMMANDS.find(program, args);
  // On its own, `pass` is Python.
  return (SECRET_STORE.test(program) && args.length > 0) || Boolean(found?.entry.test(found.rest.join(" ")));
}

/**
 * For text whose grammar is not known: what is handed to a container, another host, an interpreter or an unknown
 * program. Any word of it may start a command, or name a file or a secret.
 */
function codeReadsSecret(code: string): boolean {
  if ([SECRET_CODE, SECRET_PLACE, ENVIRONMENT_OBJECT].some((pattern) => pattern.test(code))) return true;
  if ([...code.matchAll(VARIABLE)].some(([, name, windowsName]) => isSecretVariable(name ?? windowsName ?? "")))
    return true;
  return code.split(/[;|&\n()`]+/).some((statement) => {
    const words = statement.split(/[\s"',<>[\]{}]+/).filter(Boolean);
    return words.some(
      (word, at) =>
        word.split(/[=@]/, 4).some(mayHoldSecrets) ||
        isSecretSubcommand(word.replace(/^secrets?\/.*/, "secret")) ||
        printsSecret(word.replace(/^\S*\/s?bin\//, ""), words.slice(at + 1, at + 1 + MOST_ARGUMENTS)),
    );
  });
}
