import type { LineContent } from "../export/write-log-lines.ts";
import type { Document } from "../render/document.ts";
import { tallyProfiles } from "../report/tally.ts";
import { DETAIL, orNull } from "../table/decisions-view.ts";
import { DETAIL_TEXTS, NO_SESSION, NUMBERS } from "../table/fields.ts";
import type { LogStore } from "../table/table.ts";
import { isPseudonym } from "./pseudonyms.ts";

const VALUES_SHOWN = 30;

interface FieldAudit {
  field: string;
  /** The records whose line would hold the field, or lose it. */
  records: number;
  fate: string;
}

const FATES: Record<string, string> = {
  id: "kept if random, else a keyed digest",
  ts: "kept, to the millisecond",
  session_id: "pseudonyms",
  tool_use_id: "pseudonyms",
  fingerprint: "pseudonyms",
  trip_id: "pseudonyms",
  reasons: "known names only",
  subject: "shell commands, masked",
};

/** What a redaction would let out and what it would remove. It counts with the expressions that write the lines. */
export async function audit(store: LogStore, content: LineContent): Promise<Document> {
  const written = {
    ts: orNull("ts"),
    session_id: `nullif(session, ${NO_SESSION})`,
    ...content.own,
    signals: `nullif(${store.profileIs(({ scored }) => scored)}, false)`,
    ...Object.fromEntries(NUMBERS.map((name) => [name, orNull(name)])),
  };
  const privateFields = [...DETAIL_TEXTS, "reasons", "other_signals"];
  const removed = privateFields.map((name) => [
    name,
    `if(${content.own[name] ?? "NULL"} IS NULL, detail.${name}, NULL)`,
  ]);
  const kept = await countValues(store, Object.entries(written));
  const lost = await countValues(store, removed as [string, string][]);
  const leaving = [
    ...kept.map(([field, records]) => ({ field, records, fate: FATES[field] ?? "numbers" })),
    ...(await auditShared(store, content)),
  ];
  const count = (records: number): string => records.toLocaleString("en-US");
  const columns = [{ title: "Field" }, { title: "Records", numeric: true }];
  return [
    { kind: "heading", level: 2, text: "What would be shared" },
    leaving.length === 0
      ? { kind: "paragraph", text: "Nothing: there is no record." }
      : {
          kind: "table",
          columns: [...columns, { title: "As" }],
          rows: leaving.map(({ field, records, fate }) => [field, count(records), fate]),
        },
    { kind: "heading", level: 2, text: "What would be removed" },
    ...(lost.length > 0
      ? [{ kind: "table" as const, columns, rows: lost.map(([field, records]) => [field, count(records)]) }]
      : []),
    { kind: "paragraph", text: "Any field that is not listed is removed too. Nothing was written." },
  ];
}

/** The number of counted records for which each expression has a value, where there are any. */
async function countValues(store: LogStore, expressions: [string, string][]): Promise<[string, number][]> {
  const [counts = {}] = await store.database.rows<Record<string, number>>(`
    SELECT ${expressions.map(([name, sql]) => `count(${sql})::DOUBLE AS ${name}`).join(", ")}
    FROM (SELECT *, ${DETAIL} AS detail FROM entries WHERE ${store.counted}) AS entries`);
  return Object.entries(counts).filter(([, records]) => records > 0);
}

async function auditShared(store: LogStore, content: LineContent): Promise<FieldAudit[]> {
  const fields = new Map<string, { records: number; values: Set<string> }>();
  for (const tally of await tallyProfiles(store)) {
    for (const [field, value] of Object.entries(content.shared(tally))) {
      if (value === undefined) continue;
      const seen = fields.get(field) ?? { records: 0, values: new Set() };
      fields.set(field, seen);
      seen.records += tally.count;
      const members = typeof value === "object" ? Object.values(value) : [value];
      for (const member of members) seen.values.add(typeof member === "string" ? member : `${typeof member}s`);
    }
  }
  return [...fields].map(([field, { records, values }]) => ({ field, records, fate: listValues([...values]) }));
}

function listValues(values: string[]): string {
  const names = values.filter((value) => !isPseudonym(value)).sort();
  const pseudonyms = values.length - names.length;
  return [
    ...names.slice(0, VALUES_SHOWN),
    ...(names.length > VALUES_SHOWN ? [`${names.length - VALUES_SHOWN} more`] : []),
    ...(pseudonyms > 0 ? [`${pseudonyms} ${pseudonyms === 1 ? "pseudonym" : "pseudonyms"}`] : []),
  ].join(", ");
}
