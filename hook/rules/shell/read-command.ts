import { remembered } from "../../remembered.ts";
import { afterGlobalOptions } from "./global-options.ts";
import { parseBash } from "./parse-bash.ts";
import { parsePowerShell } from "./parse-powershell.ts";
import { commandIn, type Dialect, MAX_NESTING, type Script, type SimpleCommand, TOO_DEEP, UNKNOWN } from "./script.ts";
import { unwrap } from "./wrappers.ts";

/** A longer command is judged unread. docs/prefilter.md states the limits. */
export const MAX_COMMAND_LENGTH = 200_000;

/** Each level of `eval` or `sh -c` is parsed again, so the text of all levels shares one budget. */
const MAX_PARSED_LENGTH = 4 * MAX_COMMAND_LENGTH;

/** A program that will run, with the wrappers around it taken off. */
export interface Step extends SimpleCommand {
  /** Without folder or Windows extension. Empty for a bare assignment or redirection. */
  program: string;
  /** From the subcommand on. */
  args: string[];
  /** It may not be the system's program of that name. */
  unfamiliar: boolean;
}

export interface Reading extends Pick<Script, "doubt"> {
  steps: Step[];
  privateVariables: string[];
  /** Some of it could not be read, so it may run or print things that are not among the steps. */
  opaque?: true;
}

const SYSTEM_FOLDER = /^(?:|(?:\/usr(?:\/local)?|\/opt\/homebrew|\/usr\/local\/go)?\/s?bin\/)$/;
const PROJECT_TOOLS = /^(?:\.\/)?(?:(?:\.\.\/)*node_modules\/\.bin\/|(?:\.?venv|vendor)\/(?:bin|Scripts)\/|bin\/)$/;
const PROJECT_LAUNCHER = /^\.\/(?:gradlew|mvnw|manage\.py)/;
const SHELL = /^(?:(?:ba|z|da|k|a|fi)?sh|su)$/;

export function parseScript(text: string, dialect: Dialect, directory = "."): Script {
  const unread = (doubt: string) => ({ commands: [], doubt, codeEnd: text.length });
  if (text.length > MAX_COMMAND_LENGTH) return unread(`it is longer than ${MAX_COMMAND_LENGTH} characters`);
  try {
    return (dialect === "bash" ? parseBash : parsePowerShell)(text, directory);
  } catch {
    // The stack overflows on thousands of nested operators.
    return unread(TOO_DEEP);
  }
}

/** Everything that a command line runs, through wrappers, nested shells and substitutions. */
export function readCommand(text: string, dialect: Dialect): Reading {
  return READINGS[dialect](text);
}

const READINGS = {
  bash: remembered((text) => read(text, "bash")),
  powershell: remembered((text) => read(text, "powershell")),
};

function read(text: string, dialect: Dialect): Reading {
  const reader = new Reader();
  // Bash takes a CR for text. After a backslash or at the end of a heredoc, that changes what runs next.
  if (text.includes("\r") && text.includes("<<")) reader.reading.doubt = "it holds a heredoc with Windows line ends";
  reader.script(dialect === "bash" ? text.replace(/(?<!\\)\r\n/g, "\n") : text, dialect, commandIn(".", false), 0);
  return reader.reading;
}

class Reader {
  readonly reading: Reading = { steps: [], privateVariables: [] };
  #budget = MAX_PARSED_LENGTH;

  script(text: string, dialect: Dialect, parent: SimpleCommand, depth: number): void {
    const { commands, doubt, privateVariables = [] } = parseScript(text, dialect, parent.directory);
    if (doubt) this.#opaque(doubt);
    for (const name of privateVariables) this.reading.privateVariables.push(name);
    if (depth > 0 && text.includes(UNKNOWN)) this.#opaque("it runs text that is only known at run time");
    for (const command of commands) {
      this.#command({ ...command, statusHidden: command.statusHidden || parent.statusHidden }, depth, false);
    }
  }

  #doubt(reason: string): void {
    this.reading.doubt ??= reason;
  }

  #opaque(reason: string): void {
    this.#doubt(reason);
    this.reading.opaque = true;
  }

  #command(command: SimpleCommand, depth: number, fetched: boolean): void {
    if (depth > 0)
      this.#budget -= command.words.reduce((sum, word) => sum + word.length + 1, command.input?.length ?? 0);
    if (depth > MAX_NESTING || this.#budget < 0) {
      this.#opaque(TOO_DEEP);
      return;
    }

    const [spelled = "", ...written] = command.words;
    const path = spelled.replaceAll("\\", "/");
    const folder = path.slice(0, path.lastIndexOf("/") + 1);
    const program = path.slice(folder.length).replace(/\.(?:exe|cmd|bat)$/i, "");
    const local = PROJECT_TOOLS.test(folder) || PROJECT_LAUNCHER.test(path);
    const { args, risky } = afterGlobalOptions(program, written);
    const inner = unwrap(program, args);
    const nested = nestedScript(program, args, command.input);
    const runsOthers = inner !== undefined || nested !== undefined;
    if (!SYSTEM_FOLDER.test(folder) && (!local || runsOthers)) this.#doubt(`it runs ${spelled}`);
    if (risky) this.#doubt(`${program} ${risky} can change what it runs`);
    if (fetched && runsOthers) this.#doubt(`it may download ${program}`);

    if (inner) {
      if (!inner.harmless) this.#doubt(`it runs under ${program}`);
      const words = /^(?:xargs|parallel)$/.test(program) ? withInput(inner.words, command.input) : inner.words;
      const assignments = [...command.assignments, ...inner.assignments];
      this.#command({ ...command, words, assignments }, depth + 1, inner.fetches);
    } else if (nested) {
      if (!nested.harmless) this.#doubt(`it hands a script to ${program}`);
      this.reading.steps.push({ ...command, program: "true", args: [], unfamiliar: false });
      this.script(nested.text, nested.dialect, command, depth + 1);
    } else {
      const found = program === "find" ? splitFind(args) : { args, commands: [] };
      this.reading.steps.push({ ...command, program, args: found.args, unfamiliar: local || fetched });
      for (const words of found.commands)
        this.#command({ ...commandIn(command.directory, true), words }, depth + 1, false);
    }
  }
}

function nestedScript(program: string, args: string[], input: string | undefined) {
  const script = (text: string | undefined, dialect: Dialect, harmless = false) =>
    text === undefined ? undefined : { text, dialect, harmless };
  if (program === "eval") return script(args.length > 0 ? args.join(" ") : input, "bash");
  if (program === "watch") return script(args.join(" ").replace(/^(?:-\S+ (?:[\d.]+ )?){0,8}/, ""), "bash");
  if (program === "git" && args[0] === "submodule" && args[1] === "foreach")
    return script(args.slice(args[2] === "--recursive" ? 3 : 2).join(" "), "bash");
  if (program === "trap") return script(args[0], "bash");
  if (/^(?:pwsh|powershell|cmd)$/i.test(program)) {
    const flag = args.findIndex((word) => /^(?:-c(?:ommand)?|\/\/?[ck])$/i.test(word));
    return script(flag < 0 ? input : args.slice(flag + 1).join(" "), "powershell");
  }
  if (!SHELL.test(program)) return undefined;
  const flag = args.findIndex((word) => /^(?:-[a-z]*c[a-z]*|--command)$/.test(word));
  if (flag < 0)
    return args[0] === "-s" || args.every((word) => word.startsWith("-")) ? script(input, "bash") : undefined;
  const text = args.slice(flag + 1).find((word) => !word.startsWith("-"));
  return script(
    text,
    "bash",
    /^(?:ba|z|da)?sh$/.test(program) && args.length === 2 && /^-[celux]+$/.test(args[0] ?? ""),
  );
}

/** `xargs` and `parallel` add their input as arguments. What is spelled out helps the hard rules; the rest is unknown. */
function withInput(words: string[], input: string | undefined): string[] {
  const added = input?.split(/\s+/, 100).filter(Boolean) ?? [];
  return [...words.filter((word) => word !== ":::").map((word) => word.replaceAll("{}", UNKNOWN)), ...added, UNKNOWN];
}

/** Takes the commands of `-exec` out of find's arguments. One that deletes is left there as `-delete`. */
function splitFind(all: string[]): { args: string[]; commands: string[][] } {
  const args: string[] = [];
  const commands: string[][] = [];
  let current: string[] | undefined;
  all.forEach((word, index) => {
    if (!current && /^-exec(?:dir)?$/.test(word)) {
      current = [];
      commands.push(current);
    } else if (!current) args.push(word);
    else if (word === ";" || (word === "+" && all[index - 1] === "{}")) current = undefined;
    else current.push(word.replaceAll("{}", UNKNOWN));
  });
  if (commands.some((words) => /(?:^|\/)rm$/.test(words[0] ?? ""))) args.push("-delete");
  return { args, commands };
}
