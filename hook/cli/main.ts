#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { SLASH_COMMANDS, SLASH_FLAG } from "../claude-code/slash-commands.ts";
import { ignoreRepositoryEnv } from "../options/repository-env.ts";
import { printable } from "../printable.ts";
import { say, UsageError, warn } from "./terminal.ts";

// A reader such as `head` may leave early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));

const examples = (...lines: string[]): string => `\nExamples:\n${lines.map((line) => `  ${line}`).join("\n")}`;

// Commander cannot tell what followed `--` from a prompt, so the launcher's share is taken off first.
const argv = process.argv.slice(2);
const passedToClaude = argv[0] === "claude" && argv.includes("--") ? argv.splice(argv.indexOf("--")).slice(1) : [];

// Claude Code itself, which the launcher starts, gets the variables as they came.
const shellEnv = { ...process.env };
ignoreRepositoryEnv(process.env);

const program = new Command("jev")
  .description("Set up, check and control the jev hooks for Claude Code. To see what they did, use jev-report.")
  .version(manifest.version)
  .enablePositionalOptions()
  .exitOverride()
  .showHelpAfterError("Add --help to see the options and examples.")
  .configureOutput({ outputError: (text, write) => write(text.split("\n").map(printable).join("\n")) })
  .addHelpText(
    "after",
    examples("jev doctor", 'jev explain "git push --force origin main"', 'jev claude "fix the typo in README.md"'),
  );

program
  .command("explain")
  .description("show whether a command would be skipped, judged or stopped, without running it")
  .argument("[command]", "the command, in quotes")
  .showHelpAfterError('Put the whole command in quotes, as in: jev explain "git status"')
  .option("--cwd <dir>", "the project directory in which it would run")
  .option("--powershell", "read it as PowerShell, not Bash")
  .option("--json", "print the verdict as JSON")
  .option("--stdin", 'read {"command": …} lines, and print a JSON verdict for each')
  .addHelpText(
    "after",
    examples(
      'jev explain "npm test 2>&1 | tail"',
      'jev explain "cat .env" --cwd ~/shop --json',
      "jev explain --stdin < commands.jsonl",
    ),
  )
  .action(async (command, options) => (await import("./explain.ts")).explain(command, options));

program
  .command("doctor")
  .description("push known inputs through the hooks, and check the set-up; status 1 if a part is dead")
  .addHelpText("after", examples("jev doctor"))
  .action(async () => (await import("./doctor/doctor.ts")).doctor());

for (const name of ["off", "on"]) {
  program
    .command(name)
    .description(`turn the hooks and tools ${name} for one session, as /jev:${name} does`)
    .option("--session <id>", "the session (default: CLAUDE_CODE_SESSION_ID)")
    .option("--data-dir <dir>", "one more data directory to set the switch in")
    .addHelpText("after", examples(`jev ${name} --session 0b9f6c1e-52d7-4c0a-9d35-7f1e2a8c4b60`))
    .action(async (options) => say((await import("./switch-session.ts")).switchSession(name === "off", options)));
}

for (const [name, description] of [
  ["install", "add the hooks to .claude/settings.json, where the plugin cannot be used"],
  ["uninstall", "remove the hooks that jev install added"],
] as const) {
  program
    .command(name)
    .description(description)
    .option("--global", "use your own settings.json, which covers all projects")
    .addHelpText("after", examples(`jev ${name}`, `jev ${name} --global`))
    .action(async (options) => (await import("./install.ts"))[name](options));
}

program
  .command("claude")
  .description("start Claude Code on haiku, sonnet or opus, by how hard Jev rates the prompt")
  .usage("[prompt] [options] [-- options for claude]")
  .argument("[prompt]", "the task, in quotes")
  .showHelpAfterError("Put the whole prompt in quotes, and options for Claude Code after --.")
  .option("--model <model>", "use this model, and do not ask Jev")
  .option("--no-route", "use Claude Code's usual model, and do not ask Jev")
  // A prompt may start with a dash.
  .allowUnknownOption()
  .addHelpText(
    "after",
    examples(
      'jev claude "fix the typo in README.md"',
      'jev claude "why does the cache go stale?" -- --permission-mode plan',
      "jev claude -- --continue",
    ),
  )
  .action(async (prompt, options) => {
    process.exit(await (await import("./claude/launch.ts")).launch(prompt, options, passedToClaude, shellEnv));
  });

async function run(): Promise<unknown> {
  const [name = "", flag] = argv;
  if (flag === SLASH_FLAG && SLASH_COMMANDS.includes(name)) {
    return (await import("./answer-slash-command.ts")).answerSlashCommand(name);
  }
  return program.parseAsync(argv.length > 0 ? argv : ["--help"], { from: "user" });
}

run().catch((error: Error) => {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else {
    warn(error.message);
    process.exitCode = error instanceof UsageError ? 2 : 1;
  }
});
