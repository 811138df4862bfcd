import type { Block } from "../render/document.ts";
import { countFact, facts, paragraph } from "../render/facts.ts";
import { decided, NOTED, STOPPED } from "./conditions.ts";
import { count, figures, sum } from "./figure.ts";
import { formatNoun } from "./format.ts";
import type { Figure } from "./survey.ts";
import { SPEAKERS } from "./told.ts";
import { type Interventions, interventions } from "./worth.ts";

/** What observe mode decided and did not send. Sections 1 to 3 leave these records out. */
export interface Observed {
  records: number;
  interventions: Interventions;
  notes: number;
  trips: number;
  failure_notices: number;
  screen_flags: number;
  stop_blocks: number;
  /** What the output filter would have left out. */
  tokens_cut: number;
}

const UNSENT = SPEAKERS.flatMap(({ key, spoke, unsent }) => (unsent ? { key, spoke, label: unsent } : []));

export const OBSERVED = figures({
  records: count("observed"),
  interventions: interventions("observed"),
  notes: count(`observed AND ${NOTED}`),
  trips: count(`observed AND ${STOPPED}`),
  ...Object.fromEntries(UNSENT.map(({ key, spoke }) => [key, count(`observed AND ${spoke}`)])),
  tokens_cut: sum(
    "coalesce(tokens_offered, 0) - coalesce(tokens_admitted, 0)",
    `observed AND ${decided("filter", "filtered")}`,
  ),
}) as Figure<Observed>;

export function describeObserved({ observed }: { observed: Observed }): Block[] {
  if (observed.records === 0) return [];
  const unsent = facts([
    countFact("Notes", observed.notes),
    countFact("Trips", observed.trips),
    ...UNSENT.map(({ key, label }) => countFact(label, observed[key as keyof Observed] as number)),
    countFact("Filtered output", observed.tokens_cut, " tokens shorter"),
  ]);
  return [
    paragraph(
      `Observe mode logged ${formatNoun(observed.records, "record")} and sent nothing. Sections 1 to 3 leave that out, ` +
        `and sections 4 and 5 count it. It would have sent${unsent.length > 0 ? ":" : " nothing anyway."}`,
    ),
    ...unsent,
  ];
}
