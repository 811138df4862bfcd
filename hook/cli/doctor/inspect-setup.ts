import { existsSync } from "node:fs";
import { join } from "node:path";
import { isUpToDate } from "../../claude-code/settings/hook-entries.ts";
import { readSetup, type Setup } from "../../claude-code/settings/read-setup.ts";
import { hookModel } from "../../jev/connect.ts";
import { yesOrNo } from "../../jev/decision-model.ts";
import { isObject } from "../../json.ts";
import { dataDirectory, LOG_FILE } from "../../log/data-directory.ts";
import { dataDirectories } from "../../log/find-data.ts";
import { describeIgnored } from "../../options/describe-ignored.ts";
import { hooksDisabled, loadOptions } from "../../options/load-options.ts";
import { type Finding, fail, note, ok } from "./finding.ts";
import { inspectData } from "./inspect-data.ts";
import { inspectPrograms } from "./inspect-programs.ts";
import { inspectServer } from "./inspect-server.ts";

const QUESTIONS = { greets: yesOrNo("Is `text` a greeting?", "It says hello.", "It says something else.") };

/** Looks at the real configuration, and changes nothing. */
export async function inspectSetup(shellEnv: NodeJS.ProcessEnv): Promise<Finding[]> {
  let setup: Setup;
  try {
    setup = readSetup(shellEnv);
  } catch (error) {
    return [fail((error as Error).message)];
  }
  const env = { ...shellEnv, ...setup.env };
  const isRegistered = setup.plugin?.enabled || setup.installs.length > 0;
  return [
    ...inspectPrograms(shellEnv, isRegistered),
    ...registration(setup, env),
    ...blockers(setup, env).map(isRegistered ? fail : note),
    ...(setup.plugin?.enabled ? inspectServer(setup, env) : []),
    ...describeIgnored(shellEnv).map(note),
    ...dataDirectories(env)
      .filter((directory) => directory === dataDirectory(env) || existsSync(join(directory, LOG_FILE)))
      .flatMap((directory) => inspectData(directory, env)),
    // Not `env`: a project's settings must not choose where this shell's key is sent.
    await tryJev(shellEnv),
  ];
}

function registration({ plugin, installs }: Setup, env: NodeJS.ProcessEnv): Finding[] {
  const findings = installs.map(({ file, bundle }) => {
    if (!existsSync(bundle)) return fail(`${file.path} runs ${bundle}, which is gone. Run jev install again.`);
    return isUpToDate(file, loadOptions(env).settings)
      ? ok(`the hooks are registered in ${file.path}`)
      : fail(`${file.path} registers other events than the hooks need. Run jev install again.`);
  });
  if (plugin?.enabled) findings.push(ok(`the plugin ${plugin.id} is enabled`));
  if (findings.length > 1)
    findings.push(fail("the hooks are registered twice, so each runs twice. Run jev uninstall."));
  if (findings.length > 0) return findings;
  return [
    note(
      plugin
        ? `the plugin is disabled. Run: claude plugin enable ${plugin.id}`
        : "no hooks are registered here. Install the plugin, or run jev install.",
    ),
  ];
}

function blockers({ files, managed, plugin }: Setup, env: NodeJS.ProcessEnv): string[] {
  const decisive = [...files, ...managed].findLast(({ settings }) => "disableAllHooks" in settings);
  // A plugin that the administrator enables counts as managed.
  const isManaged = managed.some(
    ({ settings: { enabledPlugins } }) => plugin && isObject(enabledPlugins) && enabledPlugins[plugin.id],
  );
  const restricting = !isManaged && managed.find(({ settings }) => settings.allowManagedHooksOnly);
  return [
    decisive?.settings.disableAllHooks ? `disableAllHooks in ${decisive.path} stops every hook. Remove it.` : [],
    restricting ? `allowManagedHooksOnly in ${restricting.path} stops these hooks. Ask your administrator.` : [],
    hooksDisabled(env) ? "JEV_HOOKS_DISABLE turns every check off. Unset it." : [],
  ].flat();
}

/** One fixed question through the hooks' own client, which tries the key, credit, model, proxy and time limit at once. */
async function tryJev(env: NodeJS.ProcessEnv): Promise<Finding> {
  const { canAsk, apiKey, baseUrl, settings } = loadOptions(env);
  if (!canAsk) return note("Jev was not asked. To try a key, run this with TYPESAFE_API_KEY set.");
  try {
    const request = { model: settings.model, state: { text: "Hello." }, questions: QUESTIONS };
    const { model, latency_ms } = await hookModel({ apiKey, baseUrl }).ask(request);
    return ok(`Jev answers: ${model}, in ${latency_ms} ms`);
  } catch (error) {
    return fail(`Jev does not answer, so only the hard rules apply. ${(error as Error).message}`);
  }
}
