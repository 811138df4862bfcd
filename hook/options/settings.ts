import { merged } from "../checks/definitions.ts";
import type { GateMode } from "../checks/gate/names.ts";
import { type AllThresholds, DEFAULT_THRESHOLDS } from "../checks/thresholds.ts";
import type { UserRules } from "../rules/user/rule.ts";

export const DEFAULT_SWITCHES = { ...merged("switches"), observe: false, record: false };

export const PRIVACY_LEVELS = ["masked", "digest"] as const;

/** Everything that steers a decision. It is plain data with no secret in it, so a cassette can hold it. */
export interface Settings extends Record<keyof typeof DEFAULT_SWITCHES, boolean>, UserRules {
  gate: GateMode;
  privacy: (typeof PRIVACY_LEVELS)[number];
  model: string;
  /** The MCP tools whose results may be filtered, by their full names. */
  filter_tools: readonly string[];
  /** The thresholds, under the name that cassettes store and the JSON shows. */
  bars: AllThresholds;
}

export const DEFAULT_SETTINGS: Settings = {
  gate: "advisory",
  privacy: "masked",
  model: "jev-latest",
  ...DEFAULT_SWITCHES,
  filter_tools: [],
  bars: DEFAULT_THRESHOLDS,
};
