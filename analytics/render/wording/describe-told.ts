import type { Figures } from "../../figures/sections.ts";
import { formatCount, formatNoun } from "../../report/format.ts";
import type { Block } from "../document.ts";
import { countsFact, factsOr, shareFact } from "../facts.ts";

export function describeTold({ told, overview }: Figures): Block[] {
  const { prompts, mean, max } = told.per_prompt;
  const sentAny = told.notes > 0;
  const undriven = Object.values(told.by_signal).reduce((left, count) => left - count, told.notes);
  return factsOr(
    [
      (sentAny || overview.gate.judged > 0) && ["Notes sent", { text: formatCount(told.notes), tone: "strong" }],
      countsFact("Driven by", { ...told.by_signal, ...(undriven > 0 && { "not logged": undriven }) }),
      sentAny &&
        mean !== null &&
        max !== null && [
          "Per prompt",
          `${mean > 0 && mean < 0.005 ? "under 0.01" : mean.toFixed(2)} on average and ${max} at most, over ${formatNoun(prompts, "prompt")}`,
        ],
      countsFact("Held back", told.suppressed),
      shareFact("Failure notices", told.failure_notices, "output", told.failure_notices.by_decision),
      shareFact("Injection flags", told.screen_flags, "screened result"),
      shareFact("Stops blocked", told.stop_blocks, "ending", told.stop_blocks.by_decision),
      shareFact("Prompt kinds told", told.prompt_kinds, "classified prompt", told.prompt_kinds.by_decision),
      told.no_progress.count > 0 && [
        "No progress",
        `${formatNoun(told.no_progress.count, "repeat")} beside ${formatNoun(told.no_progress.of, "checked call")}, logged and not told`,
      ],
      countsFact("Checks run", told.verification),
    ],
    "The logs show no note, notice, flag or block.",
  );
}
