import { remembered } from "../../remembered.ts";
import { splitFind, withFedArguments } from "./fed-arguments.ts";
import { afterGlobalOptions } from "./global-options.ts";
import { guessPowerShell } from "./guess-powershell.ts";
import { isCostly } from "./is-costly.ts";
import { nestedScript } from "./nested-script.ts";
import { parseBash } from "./parse-bash.ts";
import { parsePowerShell } from "./parse-powershell.ts";
import {
  commandIn,
  type Dialect,
  joinDirectory,
  MAX_NESTING,
  type Script,
  type SimpleCommand,
  TOO_DEEP,
  UNKNOWN,
} from "./script.ts";
import { shortened } from "./shortened.ts";
import { unwrap, unwrapOwn } from "./unwrap.ts";

/** A longer command is never skipped, and is read without its bulk. docs/prefilter.md states the limits. */
export const MAX_COMMAND_LENGTH = 200_000;

/** Each level of `eval` or `sh -c` is parsed again, so the text of all levels shares one budget. */
const MAX_PARSED_LENGTH = 4 * MAX_COMMAND_LENGTH;

/** A command as one of its wrappers, or at last the program itself, was called. */
export interface Layer {
  words: string[];
  /** Why the wrappers outside it make it more than this. */
  doubt?: string;
  /** It is called by its bare name, or in one of the system's folders. */
  isSystem: boolean;
  /** The wrapper outside it may download it. */
  fetched: boolean;
}

/** What the wrappers and shells around a command add to it. */
interface Surroundings {
  /** Why they make it more than the bare command. */
  wrapperDoubt?: string;
  /** One of them hands it secrets. */
  hasSecrets?: boolean;
}

/** A program that will run, with the wrappers around it taken off. */
export interface Step extends SimpleCommand, Surroundings {
  /** Without folder or Windows extension. Empty for a bare assignment or redirection. */
  program: string;
  /** From the subcommand on. */
  args: string[];
  /** It may not be the system's program of that name. */
  unfamiliar: boolean;
  /** It is called by a path outside the system's and the project's tool folders, so its name says nothing. */
  foreign?: boolean;
  /** The folder that it works on: its directory, or where an option such as `git -C` sends it. */
  worksIn: string;
  /** The outermost first. */
  layers: Layer[];
}

export interface Reading {
  steps: Step[];
  /** Steps again, with the likeliest values for what is known only at run time. They may stop a call, never clear one. */
  guesses: Step[];
  privateVariables: string[];
  /** Why some of it could not be read, so that it may run or print things that are not among the steps. */
  opaque?: string;
}

const SYSTEM_FOLDER = /^(?:\/usr(?:\/local)?|\/opt\/homebrew|\/usr\/local\/go)?\/s?bin\/$/;
const PROJECT_TOOLS = /^(?:\.\/)?(?:(?:\.\.\/)*node_modules\/\.bin\/|(?:\.?venv|vendor)\/(?:bin|Scripts)\/|bin\/)$/;
const PROJECT_LAUNCHER = /^\.\/(?:gradlew|mvnw|manage\.py)/;

export function parseScript(text: string, dialect: Dialect, directory = "."): Script {
  const excess = excessOf(text, dialect);
  const readable = excess ? shortened(text) : text;
  const unread = { commands: [], doubt: excess ?? TOO_DEEP, codeEnd: text.length };
  if (excess && excessOf(readable, dialect)) return unread;
  try {
    const script = (dialect === "bash" ? parseBash : parsePowerShell)(readable, directory);
    return excess ? { ...script, doubt: excess, codeEnd: script.codeEnd + text.length - readable.length } : script;
  } catch {
    // The stack overflows on thousands of nested operators.
    return unread;
  }
}

function excessOf(text: string, dialect: Dialect): string | undefined {
  if (text.length > MAX_COMMAND_LENGTH) return `it is longer than ${MAX_COMMAND_LENGTH} characters`;
  return dialect === "bash" && isCostly(text) ? TOO_DEEP : undefined;
}

/** Everything that a command line runs, through wrappers, nested shells and substitutions. */
export function readCommand(text: string, dialect: Dialect, wrappers: readonly string[] = []): Reading {
  return READINGS[dialect](`${wrappers.join("\t")}\n${text}`);
}

const READINGS = {
  bash: remembered((key) => read(key, "bash")),
  powershell: remembered((key) => read(key, "powershell")),
};

/** The key's first line holds the user's wrappers, since a reading depends on them too. */
function read(key: string, dialect: Dialect): Reading {
  const lineEnd = key.indexOf("\n");
  const text = key.slice(lineEnd + 1);
  const reader = new Reader(lineEnd > 0 ? key.slice(0, lineEnd).split("\t") : []);
  // Bash takes a CR for text. After a backslash or at the end of a heredoc, that changes what runs next.
  if (text.includes("\r") && text.includes("<<")) reader.reading.opaque = "it holds a heredoc with Windows line ends";
  reader.script(dialect === "bash" ? text.replace(/(?<!\\)\r\n/g, "\n") : text, dialect, commandIn(".", false), 0);
  return reader.reading;
}

class Reader {
  readonly reading: Reading = { steps: [], guesses: [], privateVariables: [] };
  #budget = MAX_PARSED_LENGTH;

  constructor(private readonly ownWrappers: readonly string[]) {}

  script(text: string, dialect: Dialect, parent: SimpleCommand & Surroundings, depth: number): void {
    const { commands, doubt, privateVariables = [] } = parseScript(text, dialect, parent.directory);
    const { wrapperDoubt, hasSecrets } = parent;
    if (!parent.guessed) {
      this.reading.opaque ??= doubt;
      for (const name of privateVariables) this.reading.privateVariables.push(name);
      if (depth > 0 && text.includes(UNKNOWN)) this.reading.opaque ??= "it runs text that is only known at run time";
    }
    for (const command of commands) {
      const statusHidden = command.statusHidden || parent.statusHidden;
      const guessed = command.guessed || parent.guessed;
      const otherwiseIn =
        parent.otherwiseIn && command.otherwiseIn ? UNKNOWN : (parent.otherwiseIn ?? command.otherwiseIn);
      this.#command({ ...command, otherwiseIn, statusHidden, guessed, wrapperDoubt, hasSecrets }, depth, false);
    }
    const guess = dialect === "powershell" && !parent.guessed ? guessPowerShell(text) : undefined;
    if (guess) this.script(guess, dialect, { ...parent, guessed: true }, depth);
  }

  #command(command: SimpleCommand & Surroundings, depth: number, fetched: boolean, outer: Layer[] = []): void {
    if (depth > 0)
      this.#budget -= command.words.reduce((sum, word) => sum + word.length + 1, command.input?.length ?? 0);
    if (depth > MAX_NESTING || (depth > 0 && this.#budget < 0)) {
      this.reading.opaque ??= TOO_DEEP;
      return;
    }

    const [spelled = "", ...written] = command.words;
    const path = spelled.replaceAll("\\", "/");
    const folder = path.slice(0, path.lastIndexOf("/") + 1);
    const program = path.slice(folder.length).replace(/\.(?:exe|cmd|bat)$/i, "");
    const local = folder !== "" && (PROJECT_TOOLS.test(folder) || PROJECT_LAUNCHER.test(path));
    const system = folder === "" || SYSTEM_FOLDER.test(folder);
    const { args, risky, folder: sentTo } = afterGlobalOptions(program, written);
    const worksIn = sentTo ? joinDirectory(command.directory, sentTo) : command.directory;
    const known = unwrap(program, args);
    const nested = nestedScript(program, args, command.input);
    const own = known || nested || program === "find" ? undefined : unwrapOwn(this.ownWrappers, program, command.words);
    const inner = known ?? own;
    const steps = command.guessed ? this.reading.guesses : this.reading.steps;

    let { wrapperDoubt } = command;
    if (risky) wrapperDoubt ??= `${program} ${risky} can change what it runs`;
    if ((known || nested) && !system) wrapperDoubt ??= `it runs ${spelled}`;
    if ((inner || nested) && fetched) wrapperDoubt ??= `it may download ${program}`;

    const layers = [...outer, { words: command.words, doubt: wrapperDoubt, isSystem: system, fetched }];
    const step: Step = { ...command, program, args, unfamiliar: false, worksIn, layers };
    // Should it be no wrapper after all, such as `git`, what it would do itself is still stopped.
    if (own) this.reading.guesses.push(step);

    if (inner) {
      if (!inner.harmless) wrapperDoubt ??= `it runs under ${program}`;
      const feeds = program === "xargs" || program === "parallel";
      const wrapped = {
        ...command,
        words: feeds ? withFedArguments(inner.words, inner.options, command) : inner.words,
        assignments: [...command.assignments, ...inner.assignments],
        directory: inner.folder ? joinDirectory(worksIn, inner.folder) : worksIn,
        wrapperDoubt,
        hasSecrets: command.hasSecrets || inner.wrapper.addsSecrets,
      };
      this.#command(wrapped, depth + 1, Boolean(inner.wrapper.fetches), layers);
    } else if (nested) {
      if (!nested.harmless) wrapperDoubt ??= `it hands a script to ${program}`;
      // The shell's own redirections and settings.
      steps.push({ ...step, program: "true", args: [], wrapperDoubt });
      this.script(nested.text, nested.dialect, { ...command, wrapperDoubt }, depth + 1);
    } else {
      const found = program === "find" ? splitFind(args) : { args, commands: [] };
      const foreign = !system && !local;
      steps.push({ ...step, args: found.args, unfamiliar: local || fetched, foreign, wrapperDoubt });
      const { guessed, hasSecrets, otherwiseIn } = command;
      const inherited = { guessed, hasSecrets, otherwiseIn };
      for (const words of found.commands)
        this.#command({ ...commandIn(command.directory, true), words, ...inherited }, depth + 1, false);
    }
  }
}
