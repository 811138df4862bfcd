export type Dialect = "bash" | "powershell";

/** The language of a tool's commands, if it is a shell. */
export function dialectOf(toolName: string): Dialect | undefined {
  if (toolName === "Bash") return "bash";
  return toolName === "PowerShell" ? "powershell" : undefined;
}

/** Stands in a word for text that is known only at run time. No real argument can hold a NUL. */
export const UNKNOWN = "\0";

/** For questions about a command's purpose, an argument that is only known at run time passes for a plain word. */
export const assumePlain = (word: string): string => word.replaceAll(UNKNOWN, "1");

/** Stands for the plugin's data directory, as `~` does for the home directory. */
export const DATA_DIRECTORY = "~jev-data";

/** Levels of substitution, wrapper or nested shell past which a command is judged unread. */
export const MAX_NESTING = 16;
export const TOO_DEEP = "it is too deeply nested to read";

/** One simple command, with quotes removed and known variables filled in. The home directory is spelled `~`. */
export interface SimpleCommand {
  words: string[];
  /** The words that the shell will match against file names. */
  globs: string[];
  /** Each as `NAME=value`. */
  assignments: string[];
  reads: string[];
  writes: string[];
  /** Standard input, when the command line spells it out. */
  input?: string;
  /** Its standard input is the output of the command before it. */
  piped?: boolean;
  /** The paths that the command before it most likely prints into the pipe. */
  pipedPaths?: string[];
  /** A second reading of the command before it, with the likeliest values for what is known only at run time. */
  guessed?: boolean;
  /** Where it runs, after each `cd` before it: absolute, or relative to where the shell started. */
  directory: string;
  /** Where it works instead, should a `cd` before it fail or not be reached. */
  otherwiseIn?: string;
  /** It can fail while the whole line succeeds. */
  statusHidden: boolean;
  /** It calls the function that it is part of, in a pipeline or in the background. */
  forksItself?: boolean;
}

/** Every command in a piece of shell text, in order, those in substitutions and branches included. */
export interface Script {
  commands: SimpleCommand[];
  /** Why the commands may not tell the whole story. Such a script is never skipped. */
  doubt?: string;
  /** The variables that it takes from the environment, and that may hold a secret. */
  privateVariables?: Set<string>;
  /** Only comments and white space follow this position. */
  codeEnd: number;
}

export function commandIn(directory: string, statusHidden: boolean): SimpleCommand {
  return { words: [], globs: [], assignments: [], reads: [], writes: [], directory, statusHidden };
}

export const MAX_PATH_LENGTH = 4096;

export function joinDirectory(directory: string, path: string): string {
  const joined = /^(?:[/\\~\0]|[a-z]:)/i.test(path) ? path : `${directory}/${path}`;
  return joined.length > MAX_PATH_LENGTH ? UNKNOWN : joined;
}

/** Where the shell is once this command has run. */
export function directoryAfter({ words, directory }: SimpleCommand): string {
  const [program = "", ...args] = words[0] === "builtin" || words[0] === "command" ? words.slice(1) : words;
  if (program === "popd") return UNKNOWN;
  if (program !== "cd" && program !== "pushd") return directory;
  const target = args.find((word) => !/^-./.test(word)) ?? "~";
  return target === "-" ? UNKNOWN : joinDirectory(directory, target);
}

/** What a command prints, when the command line spells it out. */
export function outputOf(command: SimpleCommand | undefined): string | undefined {
  const [program, ...args] = command?.words ?? [];
  if (program === "cat" || program === "tee") return command?.input;
  if (program !== "echo" && program !== "printf") return undefined;
  return args
    .filter((word, index) => index > 0 || !/^(?:-[neE]+|%s(?:\\n)?)$/.test(word))
    .join(" ")
    .replaceAll("\\n", "\n");
}
