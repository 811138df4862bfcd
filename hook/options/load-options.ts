import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { canAsk, HIDDEN_ADDRESS } from "../jev/endpoint.ts";
import { dataDirectory } from "../log/data-directory.ts";
import { type CassetteOptions, cassetteOptions } from "./cassette-options.ts";
import { type PolicyInForce, readPolicy } from "./last-good-policy.ts";
import {
  OPTION_NAMES,
  OPTION_VALUES,
  type OptionName,
  pluginOptionVariable,
  SWITCH,
  type ValueOf,
} from "./option-values.ts";
import { DEFAULT_SETTINGS, type Settings } from "./settings.ts";

const VENDOR_VARIABLES: Partial<Record<OptionName, string>> = {
  api_key: "TYPESAFE_API_KEY",
  base_url: "TYPESAFE_BASE_URL",
};

/** A bad value of these may hold a secret, so its problem ends in these words instead. */
const UNSHOWN: Partial<Record<OptionName, string>> = { api_key: "", base_url: ", and no key is used until it is" };

const NO_OWN_ADDRESS =
  "base_url came from a repository and may hide your own, so Jev is not asked here until you set the base_url option";

type Values = { [Name in OptionName]?: ValueOf<Name> };

export interface Options extends CassetteOptions {
  settings: Settings;
  apiKey?: string;
  baseUrl?: string;
  policyFile?: string;
  policy?: PolicyInForce;
  /** There is a key, or a server on this machine, which needs none. */
  canAsk: boolean;
  /** For each option that is not at its default: `plugin option`, `policy file` or a variable's name. */
  origins: Partial<Record<OptionName, string>>;
  /** A sentence for each value that could not be used. Mask it before it is shown. */
  problems: string[];
}

export function hooksDisabled(env: NodeJS.ProcessEnv): boolean {
  return SWITCH.read(env.JEV_HOOKS_DISABLE?.trim() ?? "") === true;
}

export const defaultPolicyFile = (env: NodeJS.ProcessEnv): string => resolve(dataDirectory(env), "policy.json");

/** Highest first: the plugin option, `JEV_<KEY>`, the vendor's variable or the policy file, the default. Never throws. */
export function loadOptions(env: NodeJS.ProcessEnv): Options {
  const values: Record<string, unknown> = {};
  const origins: Options["origins"] = {};
  const problems: string[] = [];
  let badAddress = false;

  for (const name of OPTION_NAMES) {
    const pluginVariable = pluginOptionVariable(name);
    for (const variable of [pluginVariable, `JEV_${name.toUpperCase()}`, VENDOR_VARIABLES[name]]) {
      const text = variable && env[variable]?.trim();
      // Claude Code leaves the placeholder of an option that it cannot fill in.
      if (!text || text.startsWith("${user_config.")) continue;
      const origin = variable === pluginVariable ? "plugin option" : variable;
      const value = OPTION_VALUES[name].read(text);
      if (value !== undefined) {
        values[name] = value;
        origins[name] = origin;
        break;
      }
      // Any other value of this one names a cassette.
      if (variable === "JEV_RECORD") continue;
      const shown = UNSHOWN[name] ?? `, not ${JSON.stringify(text)}`;
      const fault = `${name} (${origin}) must be ${OPTION_VALUES[name].expected}${shown}`;
      problems.push(text === HIDDEN_ADDRESS ? NO_OWN_ADDRESS : fault);
      badAddress ||= name === "base_url";
    }
  }

  const { api_key, base_url, policy_file, auto_threshold, ...chosen } = values as Values;
  const policyFile = policy_file ?? [defaultPolicyFile(env)].find(existsSync);
  const policy = policyFile ? readPolicy(policyFile, dataDirectory(env)) : undefined;
  problems.push(...(policy?.problems ?? []));
  const { bars, ...fromFile } = policy?.changes ?? { bars: {} };
  for (const name of Object.keys(fromFile)) origins[name as OptionName] ??= "policy file";
  if ("auto" in bars) origins.auto_threshold ??= "policy file";
  const settings = { ...DEFAULT_SETTINGS, ...fromFile, ...chosen, bars: { ...DEFAULT_SETTINGS.bars, ...bars } };
  if (auto_threshold !== undefined) settings.bars.auto = auto_threshold;

  const endpoint = { apiKey: api_key, baseUrl: base_url };
  // Falling back to another address would send a gateway's key and traffic where the user did not mean them to go.
  const usable = canAsk(endpoint) && !badAddress;
  const { record, ...cassettes } = cassetteOptions(env, settings, problems);
  if (cassettes.recordTo) origins.record = "JEV_RECORD";
  settings.record = record;
  return { settings, ...endpoint, ...cassettes, policyFile, policy, canAsk: usable, origins, problems };
}

/** What is wrong with the key or the address, if either was given. */
export const endpointProblem = ({ problems }: Options): string | undefined =>
  problems.find((text) => /^(api_key|base_url) /.test(text));
