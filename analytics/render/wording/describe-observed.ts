import { formatNoun } from "../../report/format.ts";
import type { Report } from "../../report/report.ts";
import type { Block } from "../document.ts";
import { countFact, facts, paragraph } from "../facts.ts";

export function describeObserved({ observed }: Report): Block[] {
  if (observed.records === 0) return [];
  const unsent = facts([
    countFact("Notes", observed.notes),
    countFact("Trips", observed.trips),
    countFact("Failure notices", observed.failure_notices),
    countFact("Injection flags", observed.screen_flags),
    countFact("Stop blocks", observed.stop_blocks),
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
