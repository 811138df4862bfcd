import {
  type Assignment,
  type Command,
  forEachChild,
  parse,
  type Redirection,
  type SyntaxNode,
  type Word,
} from "unbash";
import { printedPaths } from "./printed-paths.ts";
import { commandIn, MAX_NESTING, outputOf, type Script, type SimpleCommand, TOO_DEEP, UNKNOWN } from "./script.ts";
import { PROCESS_FILE, WordExpander } from "./word-expander.ts";
import { WorkingDirectory } from "./working-directory.ts";

/** Variables from the environment that hold no secret. */
const PUBLIC_VARIABLE =
  /^(?:[?$!#]|PATH|OLDPWD|USER|LOGNAME|SHELL|TERM|LANG|TMPDIR|HOSTNAME|OSTYPE|RANDOM|SECONDS|UID|CI|PIPESTATUS|NODE_ENV|GO(?:PATH|ROOT|BIN|MODCACHE)|(?:JAVA|CARGO)_HOME|VIRTUAL_ENV|CLAUDE_PROJECT_DIR)$/;

interface Context {
  hidden: boolean;
  depth: number;
  concurrent?: boolean;
  inFunction?: string;
  input?: string;
  piped?: boolean;
  pipedPaths?: string[];
}

/** The only module that calls the Bash parser. */
export function parseBash(text: string, directory: string): Script {
  const walk = new Walk(new WorkingDirectory(directory));
  walk.visit(parse(text), { hidden: false, concurrent: false, depth: 0 });
  if (walk.expander.stale) walk.doubt("a variable changes after it is used");
  return walk.script;
}

class Walk {
  readonly script: Script = { commands: [], codeEnd: 0 };
  readonly expander = new WordExpander();
  #exitsOnError = false;
  #pipefail = false;

  constructor(private directory: WorkingDirectory) {}

  doubt(reason: string): void {
    this.script.doubt ??= reason;
  }

  visit(node: SyntaxNode, context: Context): void {
    if (node.type !== "Script") this.script.codeEnd = Math.max(this.script.codeEnd, node.end);
    switch (node.type) {
      case "Script":
      case "CompoundList":
        if ("errors" in node && node.errors?.length) this.doubt("it is not valid shell syntax");
        node.commands.forEach((statement, index) => {
          const followed = index < node.commands.length - 1 && !this.#exitsOnError;
          const background = Boolean(statement.background);
          const hidden = context.hidden || followed || background;
          this.visit(statement, { ...context, hidden, concurrent: context.concurrent || background });
        });
        return;
      case "AndOr":
        this.#chain(node, context);
        return;
      case "Pipeline": {
        const negated = node.prefixes.some((prefix) => prefix.type === "Negation");
        const concurrent = context.concurrent || node.commands.length > 1;
        node.commands.forEach((command, index) => {
          const hidden = context.hidden || negated || (index < node.commands.length - 1 && !this.#pipefail);
          const fed = index > 0 ? this.#pipe() : undefined;
          this.visit(command, { ...context, hidden, concurrent, ...fed });
        });
        return;
      }
      case "Command":
        this.#children(node, context);
        this.#command(node, context);
        return;
      case "HereDoc":
        this.script.codeEnd = Math.max(this.script.codeEnd, node.closing?.end ?? Number.POSITIVE_INFINITY);
        break;
      case "Subshell":
        this.#subshell(node, context);
        return;
      case "CommandExpansion":
      case "ProcessSubstitution":
        this.#subshell(node, { ...context, hidden: true, input: undefined, pipedPaths: undefined });
        this.expander.printed.set(node.text, printedPaths(this.script.commands.at(-1), this.directory.path));
        return;
      case "Function":
        this.doubt("it defines a function");
        this.#children(node, { hidden: true, depth: context.depth, inFunction: node.name.value });
        return;
      case "If":
      case "While": {
        const { path } = this.directory;
        this.#children(node, { ...context, hidden: true });
        this.directory.mayHaveStayed(path);
        return;
      }
      case "For":
        this.#loop(node, { ...context, hidden: true });
        return;
      case "Redirected": {
        for (const redirect of node.redirects) this.visit(redirect, context);
        const shell = this.#redirected(node.redirects, context);
        // As in `while read d; do …; done < <(ls)`.
        const listed = shell.reads.includes(PROCESS_FILE) ? printedPaths(this.script.commands.at(-1)) : undefined;
        this.script.commands.push(shell);
        this.visit(node.command, { ...context, pipedPaths: listed ?? context.pipedPaths });
        return;
      }
      case "SimpleExpansion":
        this.#reference(node.text.slice(1));
        break;
      case "ParameterExpansion":
        if (node.prefix === "!" || /^(?:@|:?=)$/.test(node.operation?.operator ?? ""))
          this.doubt("it expands indirectly");
        this.#reference(node.parameter);
        break;
      // zsh reads the brackets after a glob as code to run.
      case "ExtendedGlob":
      case "Coproc":
      case "Select":
        this.doubt("it uses uncommon shell syntax");
    }
    this.#children(node, context);
  }

  #children(node: SyntaxNode, context: Context): void {
    forEachChild(node, (child) => this.visit(child, context));
  }

  /** A `cd` is sure to have worked for what follows it with `&&`, and for all the rest after `|| exit`. */
  #chain({ commands, operators }: Extract<SyntaxNode, { type: "AndOr" }>, context: Context): void {
    const lastRescue = operators.findLastIndex((operator, at) => operator === "||" && !fails(commands[at + 1]));
    const start = this.directory.path;
    let isUnbroken = true;
    commands.forEach((command, index) => {
      const { path, otherwiseIn } = this.directory;
      this.visit(command, { ...context, hidden: context.hidden || index <= lastRescue });
      if (!isUnbroken) return;
      if (command.type === "Command" && this.directory.path !== path) this.directory.otherwiseIn = otherwiseIn;
      if (operators[index] === "&&") return;
      isUnbroken = false;
      const isGuarded = index === commands.length - 2 && exits(commands[index + 1]) && !context.concurrent;
      if (!isGuarded) this.directory.mayHaveStayed(start);
    });
  }

  #pipe(): Pick<Context, "input" | "piped" | "pipedPaths"> {
    const source = this.script.commands.findLast(({ guessed }) => !guessed);
    return { input: outputOf(source), piped: true, pipedPaths: printedPaths(this.script.commands.at(-1)) };
  }

  #subshell(node: SyntaxNode, context: Context): void {
    const { directory } = this;
    this.directory = directory.copy();
    // The parser reads a substitution when it is visited, so each level costs another pass over its text.
    if (context.depth >= MAX_NESTING) this.doubt(TOO_DEEP);
    else this.expander.inSubshell(() => this.#children(node, { ...context, depth: context.depth + 1 }));
    this.directory = directory;
  }

  #reference(name: string): void {
    if (this.expander.has(name) || PUBLIC_VARIABLE.test(name)) return;
    this.script.privateVariables ??= new Set();
    this.script.privateVariables.add(name);
  }

  #loop(node: Extract<SyntaxNode, { type: "For" }>, context: Context): void {
    const name = node.name.value;
    const list = node.wordlist ?? [];
    for (const word of list) this.visit(word, context);
    const loop = commandIn(this.directory.path, true);
    loop.reads = list.flatMap((word) => this.#expand(word, loop));
    loop.assignments.push(`${name}=`);
    this.script.commands.push(loop);
    this.expander.assign(name, UNKNOWN, this.#guess(list));
    this.visit(node.body, context);
  }

  #guess(words: readonly Word[]): string[] {
    return words.flatMap((word) => this.expander.words(word, true));
  }

  #command(node: Command, context: Context): void {
    const command = this.#redirected(node.redirects, context);
    for (const word of node.name ? [node.name, ...node.args] : []) {
      if (word.type === "Assignment") this.#assign(word, command, true);
      else for (const value of this.#expand(word, command)) command.words.push(value);
    }
    for (const item of node.prefix) if (item.type === "Assignment") this.#assign(item, command, !node.name);

    const [program, ...args] = command.words;
    if (program === "read") for (const name of args) this.expander.assign(name, UNKNOWN, command.pipedPaths);
    if (program === "set") {
      const turnsOn = args[0]?.startsWith("-") ?? false;
      if (args.some((word) => /^(?:[-+][a-z]*e[a-z]*|errexit)$/.test(word))) this.#exitsOnError = turnsOn;
      if (args.includes("pipefail")) this.#pipefail = turnsOn;
    }
    if (context.concurrent && program !== undefined && program === context.inFunction) command.forksItself = true;
    this.script.commands.push(command);
    this.directory.follow(command);
    this.#addGuess(node, command);
  }

  #addGuess(node: Command, command: SimpleCommand): void {
    const unsure = [command.directory, ...command.words].some((word) => word.includes(UNKNOWN));
    if (!node.name || !unsure) return;
    const words = this.#guess([node.name, ...node.args].filter((word) => word.type === "Word"));
    const guess = this.directory.followGuess(command, words);
    const differs = guess.directory !== command.directory || words.join() !== command.words.join();
    if (differs) this.script.commands.push(guess);
  }

  #assign({ name, value, append, index }: Assignment, command: SimpleCommand, lasts: boolean): void {
    const words = value.type === "Word" ? [value] : value.elements;
    const text = words.flatMap((word) => this.#expand(word, command)).join(" ");
    command.assignments.push(`${name}=${text}`);
    if (!lasts) return;
    if (name === "GIT_DIR" || name === "GIT_WORK_TREE") this.directory.otherwiseIn = UNKNOWN;
    if (append || index) this.expander.assign(name, UNKNOWN);
    else if (value.type === "Word" && !text.includes(UNKNOWN)) this.expander.assign(name, text);
    else this.expander.assign(name, value.type === "Word" ? text : UNKNOWN, this.#guess(words));
  }

  #expand(word: Word, command: SimpleCommand): string[] {
    const words = this.expander.words(word);
    if (word.parts?.some(({ type }) => type === "Glob" || type === "BraceExpansion")) command.globs.push(...words);
    return words;
  }

  #redirected(redirects: readonly Redirection[], { hidden, input, piped, pipedPaths }: Context): SimpleCommand {
    const { path, otherwiseIn } = this.directory;
    // V8 makes a new hidden class for every member that is added after a leading spread.
    const command = { otherwiseIn, input, piped, pipedPaths, ...commandIn(path, hidden) };
    for (const redirect of redirects) {
      if (redirect.type === "HereDoc") {
        command.input = redirect.body.text;
        continue;
      }
      const target = redirect.target ? this.#expand(redirect.target, command).join(" ") : UNKNOWN;
      if (redirect.type === "HereString") command.input = target;
      else if (redirect.operator.endsWith("&") && /^(?:\d+-?|-)$/.test(target)) continue;
      else if (redirect.operator === "<") command.reads.push(target);
      else if (!/^\/dev\/(?:null|stdout|stderr)$/.test(target)) command.writes.push(target);
    }
    return command;
  }
}

const exits = (node: SyntaxNode | undefined): boolean => node?.type === "Command" && node.name?.value === "exit";

/** `|| exit 1` and `|| false` pass a failure on. */
function fails(node: SyntaxNode | undefined): boolean {
  if (node?.type !== "Command") return false;
  return node.name?.value === "false" || (node.name?.value === "exit" && node.args[0]?.text !== "0");
}
