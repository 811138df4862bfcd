import { GATE_MODES, type GateMode } from "../checks/gate/names.ts";
import { NEVER } from "../checks/signal-thresholds.ts";
import { THRESHOLD_NAMES, type ThresholdName, type Thresholds } from "../checks/thresholds.ts";
import { isObject } from "../json.ts";

export const POLICY_VERSION = 1;

/** What a policy file or a `--set` changes. Everything else stays as it was. */
export interface PolicyChanges {
  gate?: GateMode;
  model?: string;
  bars: Thresholds;
}

/** The good entries, and a sentence for each bad one: the hook goes on without those, and the CLI stops. */
export interface ParsedPolicy {
  changes: PolicyChanges;
  problems: string[];
}

export function parsePolicyFile(bytes: Uint8Array): ParsedPolicy {
  const refuse = (problem: string): ParsedPolicy => ({ changes: { bars: {} }, problems: [problem] });
  let document: unknown;
  try {
    document = JSON.parse(new TextDecoder().decode(bytes));
  } catch (error) {
    return refuse(`it is not plain UTF-8 JSON, without comments or trailing commas (${(error as Error).message})`);
  }
  if (!isObject(document)) return refuse('it must hold one JSON object, such as {"auto": 0.85}');
  const { version = POLICY_VERSION, ...settings } = document;
  if (String(version) !== String(POLICY_VERSION)) {
    return refuse(`it has version ${JSON.stringify(version)}, and this release reads version ${POLICY_VERSION}`);
  }
  return parsePolicyEntries(flatten(settings, ""));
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
      const mode = GATE_MODES.find((name) => name === word?.toLowerCase());
      if (mode) changes.gate = mode;
      else reject(`one of ${GATE_MODES.join(", ")}`);
    } else if (key === "model") {
      if (word) changes.model = word;
      else reject("a model's name");
    } else if (THRESHOLD_NAMES.includes(key as ThresholdName)) {
      const threshold = word ? Number(word) : value;
      if (word === "never" && key.startsWith("enforce.")) changes.bars[key as ThresholdName] = NEVER;
      else if (typeof threshold === "number" && threshold >= 0 && threshold <= 1)
        changes.bars[key as ThresholdName] = threshold;
      else reject("a number from 0 to 1, such as 0.85");
    } else {
      problems.push(`${JSON.stringify(key)} is not a policy key (${keysLike(key)})`);
    }
  }
  return { changes, problems };
}

function keysLike(key: string): string {
  const family = THRESHOLD_NAMES.filter((name) => name.startsWith(`${key.split(".")[0]}.`));
  return `use ${family.length > 0 ? family.join(", ") : "gate, model, auto, review, enforce.*, stop.*, notice.* or screen.auto"}`;
}

const DEEPEST_KEY_PARTS = 3;

function flatten(object: Record<string, unknown>, prefix: string): [string, unknown][] {
  return Object.entries(object).flatMap(([name, value]): [string, unknown][] => {
    const key = prefix + name;
    return isObject(value) && key.split(".").length < DEEPEST_KEY_PARTS ? flatten(value, `${key}.`) : [[key, value]];
  });
}
