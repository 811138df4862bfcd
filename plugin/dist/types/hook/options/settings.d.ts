import type { GateMode } from "../checks/gate/names.js";
import { type AllThresholds } from "../checks/thresholds.js";
import type { UserRules } from "../rules/user/rule.js";
export declare const DEFAULT_SWITCHES: {
    observe: boolean;
    record: boolean;
    ask_on_trip: false;
    failure_notice: true;
    filter: false;
    finish_enforce: false;
    route_prompts: false;
    screen_results: true;
    stop_check: true;
};
export declare const PRIVACY_LEVELS: readonly ["masked", "digest"];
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
export declare const DEFAULT_SETTINGS: Settings;
