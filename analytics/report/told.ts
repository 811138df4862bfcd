import { CHECKS, inOrder } from "../../hook/checks/definitions.ts";
import { peerQuirk } from "../load/formats/peers.ts";
import type { Block } from "../render/document.ts";
import { countsFact, factsOr, shareFact } from "../render/facts.ts";
import type { JudgingCheck } from "../replay/policy-settings.ts";
import { decided, GATED, IN_ORDER, ledTo, NOTED, not, PROMPT, SENT, SESSION } from "./conditions.ts";
import { type Counts, type Share, withUnnamed } from "./counts.ts";
import { count, countsBy, derived, figures, share } from "./figure.ts";
import { formatCount, formatNoun } from "./format.ts";
import type { Figure } from "./survey.ts";

export interface Told {
  notes: number;
  suppressed: Counts;
  by_signal: Counts;
  per_prompt: { prompts: number; mean: number | null; max: number | null };
  /** Of the outputs that Jev was asked about. */
  failure_notices: Share & { by_decision: Counts };
  /** Of the results screened. */
  screen_flags: Share;
  /** Of the endings judged. */
  stop_blocks: Share & { by_decision: Counts };
  /** Beside the gated calls and Marginal's. Reads repeat too and are not gated, so the rate can pass 1. */
  no_progress: Share;
  /** Of the prompts classified. */
  prompt_kinds: Share & { by_decision: Counts };
  /** Runs of tests, builds, type checks and linters, by result. */
  verification: Counts;
}

/** The checks that have a line here. `spoke` is SQL for the records in which one had something to say. */
export const SPEAKERS = inOrder(CHECKS, "notice", "screen").flatMap(({ name, told, why }) =>
  told ? { name, ...told, kind: why?.kind, spoke: ledTo(name as JudgingCheck, ...(told.outcomes ?? [])) } : [],
);

type Fired = Share & { by_decision?: Counts };

/** How often a check spoke, of the times that it judged. */
function fired({ name, spoke, byDecision }: (typeof SPEAKERS)[number]): Figure<Fired> {
  const judged = `${SENT} AND "check" = '${name}' AND (scored OR ${spoke})`;
  const rate = share(`${SENT} AND ${spoke}`, judged);
  if (!byDecision) return rate;
  return derived(figures({ rate, by_decision: countsBy("decision", judged) }), (parts) => ({
    ...parts.rate,
    by_decision: parts.by_decision,
  }));
}

/** A note belongs to the latest prompt of its session, and a counted prompt counts with all its notes. */
const PER_PROMPT: Figure<Told["per_prompt"]> = async (survey) => {
  const of = await survey.aggregate<{ prompts: number; notes: number; max: number }>(
    "count(*) AS prompts, sum(notes) AS notes, max(notes) AS max",
    `SELECT group_key, coalesce(lead(step) OVER in_session, steps + 1) - step - 1 AS notes FROM (
       SELECT session_id, position, ${survey.key} AS group_key, ${PROMPT} AS is_prompt, ${SENT} AND ${survey.table.counted} AS counts,
              row_number() OVER (in_session ${IN_ORDER}) AS step, count(*) OVER in_session AS steps
       FROM records WHERE (${PROMPT} OR ${NOTED} AND ${SENT}) AND ${await survey.table.aroundCounted()}
       WINDOW in_session AS (PARTITION BY ${SESSION})
     ) WHERE is_prompt WINDOW in_session AS (PARTITION BY ${SESSION} ORDER BY step) QUALIFY counts`,
  );
  return (group) => {
    const { prompts = 0, notes = 0, max = null } = of(group);
    return { prompts, mean: prompts > 0 ? notes / prompts : null, max };
  };
};

export const NOTES_SENT = count(`${SENT} AND ${NOTED}`);

export const TOLD = figures({
  notes: NOTES_SENT,
  suppressed: countsBy(
    `if(decision LIKE 'silent-_%', decision[8:], if(${peerQuirk("nothingSuppressed")}, NULL, suppressed))`,
    `${SENT} AND "check" = 'gate' AND ${not(ledTo("gate"))}`,
  ),
  by_signal: countsBy("firm[1]", `${SENT} AND ${NOTED}`),
  per_prompt: PER_PROMPT,
  ...Object.fromEntries(SPEAKERS.map((speaker) => [speaker.key, fired(speaker)])),
  no_progress: share(
    `${SENT} AND ${decided("progress", "no-progress")}`,
    `${SENT} AND if(imported_from <> '', ${peerQuirk("watched")}, ${GATED})`,
  ),
  verification: countsBy("decision", `${SENT} AND "check" = 'verification'`),
}) as Figure<Told>;

export function describeTold({ told, overview }: { told: Told; overview: { gate: { judged: number } } }): Block[] {
  const { prompts, mean, max } = told.per_prompt;
  const sentAny = told.notes > 0;
  return factsOr(
    [
      (sentAny || overview.gate.judged > 0) && ["Notes sent", { text: formatCount(told.notes), tone: "strong" }],
      countsFact("Driven by", withUnnamed(told.by_signal, told.notes)),
      sentAny &&
        mean !== null &&
        max !== null && [
          "Per prompt",
          `${mean > 0 && mean < 0.005 ? "under 0.01" : mean.toFixed(2)} on average and ${max} at most, over ${formatNoun(prompts, "prompt")}`,
        ],
      countsFact("Held back", told.suppressed),
      ...SPEAKERS.map(({ key, label, noun }) => {
        const spoke = told[key as keyof Told] as Fired;
        return shareFact(label, spoke, noun, spoke.by_decision);
      }),
      told.no_progress.count > 0 && [
        "No progress",
        `${formatNoun(told.no_progress.count, "repeat")} beside ${formatNoun(told.no_progress.of, "checked call")}, logged and not told`,
      ],
      countsFact("Checks run", told.verification),
    ],
    "The logs show no note, notice, flag or block.",
  );
}
