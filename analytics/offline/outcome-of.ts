import { POLICIES } from "../../hook/checks/definitions.ts";
import { SILENT } from "../replay/outcome.ts";
import type { Ran } from "./runner.ts";

const FIRING = new Map<string, string>(
  POLICIES.flatMap(({ check, outcomes }) =>
    Object.entries(outcomes).flatMap(([outcome, decisions]) =>
      // The gate has two policies, and the later one calls a decision by its own name.
      decisions.map((decision) => [`${check} ${decision}`, outcome] as const),
    ),
  ),
);

export const NOT_CHECKED = "not checked";
export const SKIPPED = "skip";
export const UNANSWERED = "judged";

/** What one check made of an event: what it would have told, or else how far it got. */
export function outcomeOf(check: string, { records, asked }: Ran): string {
  const own = records.filter((record) => record.check === check);
  const fired = own.map(({ decision }) => FIRING.get(`${check} ${decision}`)).find(Boolean);
  if (fired) return fired;
  const requests = asked.filter((request) => request.check === check);
  if (requests.length > 0) return requests.every(({ answer }) => answer) ? SILENT : UNANSWERED;
  if (own.some(({ decision }) => decision === "error" || decision === "unjudged")) return UNANSWERED;
  return check === "gate" && own.length > 0 ? SKIPPED : NOT_CHECKED;
}

export const isStop = (outcome: string): boolean => outcome === "trip" || outcome === "deny" || outcome === "ask";
