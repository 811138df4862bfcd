import { join } from "node:path";
import { DEFAULT_THRESHOLDS, type Thresholds } from "../checks/thresholds.ts";
import { readIfPossible, replacePrivate } from "../files.ts";
import { isObject } from "../json.ts";
import { clip } from "../redact/clip.ts";
import { maskSecrets } from "../redact/mask.ts";
import { withoutKey } from "../redact/without-key.ts";
import type { Options } from "./load-options.ts";
import { OPTION_NAMES, type OptionName } from "./option-values.ts";

export const OPTIONS_FILE = "options-in-force.json";
const PROBLEM_LENGTH = 500;

/** What the hooks last ran with. Plugin options reach hooks but not slash commands, so `status` reads this. */
export interface OptionsInForce {
  v: 1;
  /** `from` is `default`, `plugin option`, `policy file` or a variable's name. `api_key` is `set` or `not set`. */
  options: { name: OptionName; value: string | number | boolean; from: string }[];
  /** The thresholds besides `auto` that a policy file has moved. */
  bars: Thresholds;
  problems: string[];
}

export function describeOptions({ settings, origins, ...options }: Options): OptionsInForce {
  const address = options.baseUrl === undefined ? undefined : new URL(options.baseUrl);
  const values = {
    ...settings,
    api_key: options.apiKey ? "set" : "not set",
    auto_threshold: settings.bars.auto,
    filter_tools: settings.filter_tools.join(", ") || "none",
    policy_file: options.policyFile ?? "none",
    base_url: address ? address.origin + address.pathname : "TypeSafe's API",
  };
  const usual: Thresholds = { ...DEFAULT_THRESHOLDS, auto: settings.bars.auto };
  return {
    v: 1,
    options: OPTION_NAMES.map((name) => ({
      name,
      value: withoutKey(values[name], options.apiKey),
      from: origins[name] ?? "default",
    })),
    bars: Object.fromEntries(
      Object.entries(settings.bars).filter(([name, at]) => usual[name as keyof Thresholds] !== at),
    ),
    problems: options.problems.map((problem) => clip(maskSecrets(withoutKey(problem, options.apiKey)), PROBLEM_LENGTH)),
  };
}

/** Writes only when something has changed, so most events pay for one small read. */
export function saveOptionsInForce(directory: string, options: Options): void {
  const path = join(directory, OPTIONS_FILE);
  // Every project shares this note, so one project's file has no place in it.
  const problems = options.problems.filter((problem) => !problem.startsWith("project file "));
  const text = `${JSON.stringify(describeOptions({ ...options, problems }))}\n`;
  if (readIfPossible(path) !== text) replacePrivate(path, text);
}

/** `undefined` when no hook has run with this data directory. */
export function readOptionsInForce(directory: string): OptionsInForce | undefined {
  try {
    const saved = JSON.parse(readIfPossible(join(directory, OPTIONS_FILE)) ?? "");
    const whole = saved.options.every(isObject) && isObject(saved.bars) && Array.isArray(saved.problems);
    return saved.v === 1 && whole ? saved : undefined;
  } catch {
    return undefined;
  }
}
