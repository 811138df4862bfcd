import { GATED, JUDGED, MISSED_BECAUSE, NOTED, STOPPED, UNANSWERED } from "./conditions.ts";
import { SPEAKERS } from "./told.ts";

/** A rate that `--compare` tests. `part` and `whole` are SQL that reads only `check`, `decision` and `scored`. */
export interface Rate {
  figure: string;
  label: string;
  noun: string;
  part: string;
  whole: string;
  /** SQL for what lay behind a record of `part`. A trip's signal takes the gate's policy, so trips have none. */
  reason?: string;
  /** The kind under which `why` lists them. */
  kind?: string;
}

/** Observed decisions count, so that the end of a trial is no change. */
export const RATES: Rate[] = [
  { figure: "trips", label: "Trips", noun: "gated call", part: STOPPED, whole: GATED, kind: "trips" },
  { figure: "notes", label: "Notes", noun: "gated call", part: NOTED, whole: GATED, reason: "firm[1]", kind: "notes" },
  ...SPEAKERS.map(({ key, label, noun, name, spoke, kind }) => ({
    figure: key,
    label,
    noun,
    part: spoke,
    whole: `"check" = '${name}' AND (scored OR ${spoke})`,
    reason: "tool_name",
    kind,
  })),
  {
    figure: "unanswered",
    label: "Unanswered calls",
    noun: "call",
    part: UNANSWERED,
    whole: `${JUDGED} OR ${UNANSWERED}`,
    reason: MISSED_BECAUSE,
  },
];
