import { CHECKS } from "../../hook/checks/definitions.ts";
import { POLICY_INPUTS } from "../../hook/checks/policy-inputs.ts";
import { EVENT_NAMES } from "../../hook/claude-code/hook-event.ts";
import { ERROR_KINDS } from "../../hook/jev/decision-model.ts";
import { HARD_RULES } from "../../hook/rules/hard-rules.ts";
import { PEERS } from "../load/formats/peers.ts";

const words = (text: string): string[] => text.trim().split(/\s+/);

const OURS = [
  ...CHECKS.flatMap(({ name, decisions, signals = [], words = [] }) => [name, ...decisions, ...signals, ...words]),
  ...Object.values(POLICY_INPUTS).flatMap((values) => (values === "flag" ? [] : values)),
  ...HARD_RULES,
  ...ERROR_KINDS,
  ...EVENT_NAMES,
  "error",
  // The report counts these under one name with what has none, or with a trip's top signal.
  ...words("unknown exfiltration"),
];

/** The names that a tool wrote and no person chose, so that they tell nothing about whose log it is. */
export const KNOWN_NAMES = [...OURS, ...PEERS.flatMap(({ name, vocabulary }) => words(`${name} ${vocabulary}`))];

/** Claude Code's own tools, and ours. */
export const KNOWN_TOOLS = words(`
    Agent Bash Edit Glob Grep MultiEdit NotebookEdit PowerShell Read Skill Task WebFetch WebSearch Write
    jev_evaluate jev_gate_action jev_list_models jev_next_step jev_pick jev_rank jev_verify`);

/** An alias, or a version with or without its date, also as gateways spell them. A team's own deployment may be named after the team. */
export const MODEL_SHAPE = String.raw`(~?typesafe(-ai)?/)?jev(-(latest|preview|\d{1,2}([.-]\d{1,3}){0,2}(-\d{8})?))?`;

/** The hash of a wording must stay equal across a team, or its pooled logs would seem to mix wordings. */
export const WORDING_SHAPE = "[0-9a-f]{8}([0-9a-f]{4})?";

/** A version and the hash of its build. A fork may put its own name there. */
export const RELEASE_SHAPE = String.raw`\d{1,3}(\.\d{1,3}){2}\+[0-9a-f]{12}`;
