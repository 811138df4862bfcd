import { Replayer } from "../../replay/replayer.ts";
import type { Profile } from "../../table/profile.ts";
import { recordKey } from "../../table/sql-text.ts";
import type { LogStore } from "../../table/table.ts";
import { walkTimeline } from "../../table/timeline.ts";
import { fires, type LabelledPolicy, labelledPolicyOf, withFiringBars } from "../firing.ts";
import type { LabelledCheck } from "../label.ts";
import { BANDS, type Candidate } from "./draw-queue.ts";

const SHIFTS = BANDS.flatMap(({ shift }) => shift ?? []);

/** The counted, scored records of a check. Those with no text, in the log or a transcript, are only counted. */
export async function findCandidates(
  store: LogStore,
  check: LabelledCheck,
  transcripts: ReadonlyMap<string, string> = new Map(),
): Promise<{ candidates: Candidate[]; withoutText: number }> {
  const wanted = (profile: Profile): boolean => profile.check === check && labelledPolicyOf(profile) !== undefined;
  const bands = new Map<number, number>();
  const replayer = new Replayer(
    (policy, logged) => SHIFTS.map((shift) => withFiringBars(policy as LabelledPolicy, logged, (bar) => bar + shift)),
    ({ position }, policy, _, decisions) => {
      const band = decisions.findIndex((decision) => fires(policy, decision));
      bands.set(position, band < 0 ? SHIFTS.length : band);
    },
  );
  const transcribed = store.sessions.values.flatMap((id, code) => (transcripts.has(id) ? code : []));
  const [rows] = await Promise.all([
    store.database.rows<Omit<Candidate, "band">>(
      `SELECT id, ${recordKey("id")} AS key, position FROM entries
       WHERE ${store.counted} AND ${store.profileIs(wanted)} AND (contains(details, '"subject":"')
         OR contains(details, '"tool_use_id":"') AND session IN (SELECT unnest(from_json($1, '["INTEGER"]'))))`,
      [JSON.stringify(transcribed)],
    ),
    walkTimeline(store, [
      {
        wants: (profile) => wanted(profile) && replayer.wants(profile),
        visit: (entry) => replayer.visit(entry),
        endSession: () => replayer.endSession(),
      },
    ]),
  ]);
  const candidates = rows.map(({ id, key, position }) => ({ id, key, position, band: bands.get(position) as number }));
  return { candidates, withoutText: bands.size - rows.length };
}
