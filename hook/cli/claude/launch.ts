import { resolve } from "node:path";
import { readSetup } from "../../claude-code/settings/read-setup.ts";
import { logOutsideCheck } from "../../log/append.ts";
import { hooksDisabled, loadOptions, type Options } from "../../options/load-options.ts";
import { withoutKey } from "../../redact/without-key.ts";
import { projectName } from "../../rules/machine.ts";
import { unlessItFails } from "../../unless-it-fails.ts";
import { pluginRoot } from "../shipped.ts";
import { UsageError, warn } from "../terminal.ts";
import { type Route, routePrompt, unrouted } from "./route-prompt.ts";
import { runChild } from "./run-child.ts";

interface LaunchOptions {
  model?: string;
  route: boolean;
}

const RESUMES = /^(?:--(?:resume|continue|fork-session|from-pr|teleport)(?:=|$)|-p?[rc]p?$)/;

/** Starts Claude Code on the model that the prompt needs, and gives its exit status. `passed` is what followed `--`. */
export async function launch(
  prompt: string | undefined,
  given: LaunchOptions,
  passed: string[],
  shellEnv: NodeJS.ProcessEnv,
): Promise<number> {
  if (prompt !== undefined && /^--?[\w=-]+$/.test(prompt)) {
    throw new UsageError(
      `${prompt} is no option of jev claude. Put options for Claude Code after --, as in: jev claude -- ${prompt}`,
    );
  }
  const passedModel = valuesOf("--model", passed).at(-1);
  if (given.model && passedModel && given.model !== passedModel) {
    throw new UsageError(`two models are given, ${given.model} and ${passedModel}. Keep one.`);
  }

  // Claude Code reports a malformed settings file itself, and it can be started to mend one.
  const setup = unlessItFails(() => readSetup(process.env));
  const env = { ...process.env, ...setup?.env };
  const options = loadOptions(env);
  let route: Route;
  if (given.model || passedModel || env.ANTHROPIC_MODEL) route = unrouted("explicit-model", "you chose the model");
  else if (passed.some((word) => RESUMES.test(word))) route = unrouted("resumed", "a resumed session keeps its model");
  else if (!given.route || hooksDisabled(env)) route = unrouted("not-asked", "routing is off");
  else if (!prompt?.trim()) route = unrouted("not-asked", "there is no prompt");
  else route = await routePrompt(withoutKey(prompt, options.apiKey), options);
  warn(route.model ? `starting ${route.model}: ${route.why}` : `not choosing a model: ${route.why}`);
  if (!hooksDisabled(env)) log(route, options, env);

  const model = passedModel ? undefined : (given.model ?? route.model);
  const loaded =
    setup?.plugin ||
    setup?.installs.length ||
    valuesOf("--plugin-dir", passed).some((path) => resolve(path) === pluginRoot());
  return runChild(
    "claude",
    [
      ...(model ? ["--model", model] : []),
      ...(loaded ? [] : ["--plugin-dir", pluginRoot()]),
      ...passed,
      ...(prompt ? ["--", prompt] : []),
    ],
    shellEnv,
  );
}

function valuesOf(option: string, args: string[]): string[] {
  return args.flatMap((word, index) => {
    if (word === option) return args[index + 1] ?? [];
    return word.startsWith(`${option}=`) ? word.slice(option.length + 1) : [];
  });
}

function log({ record }: Route, { settings }: Options, env: NodeJS.ProcessEnv): void {
  try {
    const fields = { check: "route", project: projectName({ projectRoot: process.cwd() }), ...record } as const;
    logOutsideCheck(fields, settings, env);
  } catch (error) {
    warn(`the choice was not logged: ${(error as Error).message}`);
  }
}
