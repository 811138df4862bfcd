import type { GateMode } from "../checks/gate/names.ts";
import { NEVER } from "../checks/signal-thresholds.ts";
import { THRESHOLD_NAMES, type ThresholdName, type Thresholds } from "../checks/thresholds.ts";
import { isObject } from "../json.ts";
import { readRules, readWrappers } from "../rules/user/read-rules.ts";
import type { UserRules } from "../rules/user/rule.ts";
import { OPTION_VALUES, SWITCH } from "./option-values.ts";
import { DEFAULT_SWITCHES } from "./settings.ts";

export const POLICY_VERSION = 1;

/** A team's file must not start recordings on its members' machines. */
type PolicySwitch = Exclude<keyof typeof DEFAULT_SWITCHES, "record">;
const SWITCHES = Object.keys(DEFAULT_SWITCHES).filter((name) => name !== "record");

/** What a policy file or a `--set` changes. Everything else stays as it was. */
export interface PolicyChanges extends Partial<Record<PolicySwitch, boolean>>, Omit<UserRules, "project_rules"> {
  gate?: GateMode;
  model?: string;
  bars: Thresholds;
}

/** The good entries, and a sentence for each bad one: the hook goes on without those, and the CLI stops. */
export interface ParsedPolicy {
  changes: PolicyChanges;
  problems: string[];
  /** There are problems, and each is with a rule or a wrapper. */
  onlyRulesAreBad?: true;
}

export function parsePolicyFile(content: Buffer | string): ParsedPolicy {
  const document = parseDocument(content.toString(), '{"auto": 0.85}');
  if (typeof document === "string") return { changes: { bars: {} }, problems: [document] };
  const { rules, wrappers, ...settings } = document;
  const { changes, problems } = parsePolicyEntries(flatten(settings, ""));
  const isSound = problems.length === 0;
  if (rules !== undefined) changes.rules = readRules(rules, problems);
  if (wrappers !== undefined) changes.wrappers = readWrappers(wrappers, problems);
  return { changes, problems, ...(isSound && problems.length > 0 && { onlyRulesAreBad: true }) };
}

/** The members of a policy file or a project's file, without its version, or else what is wrong with the whole. */
export function parseDocument(content: string, example: string): Record<string, unknown> | string {
  const text = content.replace(/^\ufeff/, "");
  let document: unknown;
  try {
    document = JSON.parse(text);
  } catch (error) {
    if (text.trim() === "") return `it is empty, and must hold one JSON object, such as ${example}`;
    const lineAt = (_: string, position: string): string =>
      `on line ${text.slice(0, Number(position)).split("\n").length}`;
    const cause = (error as Error).message.replace(/at position (\d+).*/, lineAt);
    return `it is not plain UTF-8 JSON, without comments or trailing commas (${cause})`;
  }
  if (!isObject(document)) return `it must hold one JSON object, such as ${example}`;
  const { version = POLICY_VERSION, ...members } = document;
  if (String(version) === String(POLICY_VERSION)) return members;
  return `it has version ${JSON.stringify(version)}, and this release reads version ${POLICY_VERSION}`;
}

/** Reads `[dotted key, value]` pairs. A number may come as text, as it does from a command line. */
export function parsePolicyEntries(entries: readonly (readonly [string, unknown])[]): ParsedPolicy {
  const changes: PolicyChanges = { bars: {} };
  const problems: string[] = [];
  for (const [key, value] of entries) {
    const word = typeof value === "string" ? value.trim() : undefined;
    const reject = (expected: string): number =>
      problems.push(`${key} must be ${expected}, not ${JSON.stringify(value)}`);
    if (key === "gate") {
      const mode = OPTION_VALUES.gate.read(word ?? "");
      if (mode) changes.gate = mode;
      else reject(OPTION_VALUES.gate.expected);
    } else if (key === "model") {
      if (word) changes.model = word;
      else reject("a model's name");
    } else if (SWITCHES.includes(key)) {
      const isOn = SWITCH.read(word ?? JSON.stringify(value));
      if (isOn === undefined) reject(SWITCH.expected);
      else changes[key as PolicySwitch] = isOn;
    } else if (THRESHOLD_NAMES.includes(key as ThresholdName)) {
      const threshold = word ? Number(word) : value;
      if (word === "never" && key.startsWith("enforce.")) changes.bars[key as ThresholdName] = NEVER;
      else if (typeof threshold === "number" && threshold >= 0 && threshold <= 1)
        changes.bars[key as ThresholdName] = threshold;
      else reject(OPTION_VALUES.auto_threshold.expected);
    } else {
      problems.push(`${JSON.stringify(key)} is not a policy key (${keysLike(key)})`);
    }
  }
  return { changes, problems };
}

function keysLike(key: string): string {
  const family = THRESHOLD_NAMES.filter((name) => name.startsWith(`${key.split(".")[0]}.`));
  return `use ${family.length > 0 ? family.join(", ") : `gate, model, auto, review, enforce.*, stop.*, notice.*, screen.auto, ${SWITCHES.join(", ")} or, in a file, rules and wrappers`}`;
}

const DEEPEST_KEY_PARTS = 3;

function flatten(object: Record<string, unknown>, prefix: string): [string, unknown][] {
  return Object.entries(object).flatMap(([name, value]): [string, unknown][] => {
    const key = prefix + name;
    return isObject(value) && key.split(".").length < DEEPEST_KEY_PARTS ? flatten(value, `${key}.`) : [[key, value]];
  });
}
