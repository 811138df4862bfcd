import type { GateMode } from "./gate/policy.ts";

/** Every input of a decision besides its signals and thresholds, so that it can be replayed. */
export interface PolicyInputs {
  mode?: GateMode;
  ignore_scope?: boolean;
  /** Stop: `failed` when the latest run of any kind of check failed. */
  last_check?: "passed" | "failed";
  finish_enforce?: boolean;
  /** Notice: Claude Code had already shown the call as failed. */
  already_reported?: boolean;
}
