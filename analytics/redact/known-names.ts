import { CHECKS } from "../../hook/checks/definitions.ts";
import { POLICY_INPUTS } from "../../hook/checks/policy-inputs.ts";
import { EVENT_NAMES } from "../../hook/claude-code/hook-event.ts";
import { ERROR_KINDS } from "../../hook/jev/decision-model.ts";
import { HARD_RULES } from "../../hook/rules/hard-rules.ts";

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

const READERS = words("jevwire jev-enator jev-usher marginal unrecorded");

const JEVWIRE = words(`
  lint commit approval approved advise legacy contradicts nesting-too-deep jev-self-disable
  marker-pass marker-refused marker-unverified marker-unused affirm-refused affirm-unverified
  lint-trip lint-note lint-error lint-skip lint-silent-uncertain lint-silent-dup lint-silent-cap lint-silent-level
  commit-trip commit-note commit-silent commit-error unverified-claim claims-block claims-timeout claims-clean`);

const JEV_ENATOR = words(`
  reads clear would_flag no_answer whole_file too_close region_too_big would_narrow suggest_clear
  vetoed_needs_history continuation outside_stated_scope unrequested_refactor unrequested_dependency_change`);

/** The names that a tool wrote and no person chose, so that they tell nothing about whose log it is. */
export const KNOWN_NAMES: ReadonlySet<string> = new Set([...OURS, ...READERS, ...JEVWIRE, ...JEV_ENATOR]);

/** Claude Code's own tools, and ours. */
export const KNOWN_TOOLS: ReadonlySet<string> = new Set(
  words(`
    Agent Bash Edit Glob Grep MultiEdit NotebookEdit PowerShell Read Skill Task WebFetch WebSearch Write
    jev_evaluate jev_gate_action jev_list_models jev_next_step jev_pick jev_rank jev_verify`),
);

/** An alias, or a version with or without its date. A team's own deployment may be named after the team. */
export const MODEL_SHAPE = /^jev-(latest|preview|\d{1,2}([.-]\d{1,3}){0,2}(-\d{8})?)$/;

/** The hash of a wording must stay equal across a team, or its pooled logs would seem to mix wordings. */
export const WORDING_SHAPE = /^[0-9a-f]{8}([0-9a-f]{4})?$/;
