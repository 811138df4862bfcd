import fc from "fast-check";
import { generateLog } from "../../fixtures/generator/generate-log.ts";

const member = fc.record({
  mode: fc.constantFrom("advisory", "advisory", "strict", "enforce"),
  auto: fc.constantFrom(0.75, 0.85, 0.9),
  observe: fc.constantFrom(false, false, true),
  riskiness: fc.constantFrom(4, 12),
  parallelSessions: fc.integer({ min: 1, max: 3 }),
  /** The model changes in mid-session, after this many records. */
  upgradesAt: fc.integer({ min: 0, max: 400 }),
});

function logOf({ upgradesAt, ...options }, seed) {
  return Array.from(generateLog({ ...options, seed, records: 400, workdays: 2 }), (record, place) =>
    record.model && place < upgradesAt ? { ...record, model: "nimble" } : record,
  );
}

/** The files of three people, on 2 and 3 March 2026. */
export const variedLogs = fc
  .tuple(fc.nat(), member, member, member)
  .map(([seed, ...members]) =>
    Object.fromEntries(members.map((own, place) => [`person-${place}.jsonl`, logOf(own, seed + place)])),
  );

/** Each falls inside sessions of those logs. */
export const FILTERS = [
  { since: "2026-03-02T09:10:00Z" },
  { until: "2026-03-02T09:15:00Z" },
  { since: "2026-03-02T09:05:00Z", until: "2026-03-03T09:05:00Z", source: ["person-0", "person-2"] },
  { model: ["jev-1.14.0"] },
  { model: ["nimble"], since: "2026-03-02T09:03:00Z" },
];
