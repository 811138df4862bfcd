import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { isStrict } from "../checks/gate/names.ts";
import { objectIn } from "../json.ts";
import { withProjectRules } from "../options/project-rules.ts";
import { optionsInForce } from "../options/settings-in-force.ts";
import { maskSecrets } from "../redact/mask.ts";
import { liveMachine } from "../rules/machine.ts";
import { prefilter } from "../rules/prefilter.ts";
import { judge, type Verdict } from "../rules/verdict.ts";
import { say, UsageError, warn } from "./terminal.ts";

interface ExplainOptions {
  cwd?: string;
  json?: true;
  stdin?: true;
  powershell?: true;
}

const OUTCOMES = {
  skip: "Jev is not asked about this call.",
  judge: "Jev is asked about this call.",
  trip: "The call is stopped before it runs, and Jev is not asked.",
};

export async function explain(command: string | undefined, options: ExplainOptions): Promise<void> {
  if ((command === undefined) === !options.stdin) {
    throw new UsageError(`give either a command, as in jev explain "git status", or --stdin.`);
  }
  const cwd = resolve(options.cwd ?? ".");
  const env = options.cwd ? { ...process.env, CLAUDE_PROJECT_DIR: cwd } : process.env;
  const { settings, policyFile, problems } = withProjectRules(optionsInForce(env), env.CLAUDE_PROJECT_DIR || cwd);
  for (const problem of problems.filter((text) => /^(?:policy|project)[ _]file /.test(text)))
    warn(maskSecrets(problem));
  const machine = liveMachine(cwd, env, policyFile);
  const strict = isStrict(settings.gate);
  if (settings.gate === "off") warn("The gate is off, so no rule applies. This is what advisory mode would do.");
  const verdictOn = (text: string): Verdict => {
    const verdict = prefilter(options.powershell ? "PowerShell" : "Bash", { command: text }, machine, strict, settings);
    return { ...verdict, reason: maskSecrets(verdict.reason) };
  };

  if (command === undefined) return explainLines(verdictOn);
  const result = verdictOn(command);
  if (options.json) return say(JSON.stringify(result));
  say(`${result.verdict}${result.rule ? ` (${result.rule})` : ""}: ${result.reason}`);
  say(OUTCOMES[result.verdict]);
}

async function explainLines(verdictOn: (command: string) => Verdict): Promise<void> {
  let number = 0;
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Number.POSITIVE_INFINITY })) {
    number++;
    if (line.trim() === "") continue;
    const command = commandOf(line.trim());
    const problem = `line ${number} is not a JSON object like {"command": "ls"}`;
    // A bad line gets an answer too, so that the answers after it stay in step with their commands.
    say(JSON.stringify(command === undefined ? judge(problem) : verdictOn(command)));
    if (command === undefined) {
      warn(problem);
      process.exitCode = 2;
    }
  }
}

function commandOf(line: string): string | undefined {
  const command = objectIn(line)?.command;
  return typeof command === "string" ? command : undefined;
}
