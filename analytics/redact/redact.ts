import { InputError } from "../errors.ts";
import type { LineContent } from "../export/write-log-lines.ts";
import type { Logs } from "../load/load-logs.ts";
import { createLookup } from "../table/lookup-table.ts";
import { latestRecords } from "../table/read-records.ts";
import { quoteText } from "../table/sql-text.ts";
import type { LogStore } from "../table/table.ts";
import { allowedFields } from "./allow-list.ts";
import { sharedId } from "./keyed-ids.ts";
import { KNOWN_NAMES } from "./known-names.ts";
import { addMaskedCommands } from "./masked-commands.ts";
import type { PseudonymKind, Pseudonyms } from "./pseudonyms.ts";

export interface Redaction {
  /** The source that every record gets. */
  as?: string;
  keepCommands?: boolean;
  /** Only the latest records, this many. */
  last?: number;
  /** Only the records of this tripwire. */
  trip?: string;
}

const KNOWN_REASONS = `list_filter(detail.reasons, lambda name: name IN (${[...KNOWN_NAMES].map(quoteText).join(", ")}))`;

/** Narrows the counted records to the chosen ones, and says what each of their lines may hold. */
export async function redact(logs: Logs, redaction: Redaction, pseudonyms: Pseudonyms): Promise<LineContent> {
  const { store } = logs;
  await choose(store, redaction);
  const [sources] = await store.database.rows<{ several: boolean }>(
    `SELECT count(DISTINCT origin) > 1 AS several FROM entries WHERE ${store.counted}`,
  );
  const originOf = (name: string) => redaction.as ?? (sources?.several ? pseudonyms.of("source", name) : undefined);
  const pseudonym = (kind: PseudonymKind, text: string): string => `'"' || ${pseudonyms.sql(kind, text)} || '"'`;
  if (redaction.keepCommands) await addMaskedCommands(logs);
  return {
    shared: (profile) => ({ origin: originOf(profile.origin), ...allowedFields(profile, pseudonyms) }),
    session: (id) => pseudonyms.of("session", id),
    own: {
      id: `'"' || ${await sharedId(store, pseudonyms)} || '"'`,
      tool_use_id: pseudonym("use", "detail.tool_use_id"),
      fingerprint: pseudonym("action", "fingerprint"),
      trip_id: pseudonym("trip", "trip_id"),
      reasons: `nullif(to_json(${KNOWN_REASONS})::VARCHAR, '[]')`,
      ...(redaction.keepCommands && { subject: "to_json(masked_command)" }),
    },
    otherSignals: false,
  };
}

async function choose(store: LogStore, { trip, last }: Redaction): Promise<void> {
  if (trip !== undefined) {
    store.counted += ` AND trip_id IN (${quoteText(trip)}, ${quoteText(`t-${trip}`)})`;
    if ((await latestRecords(store, () => true, 1)).length === 0) {
      throw new InputError(`No record has the trip id ${JSON.stringify(trip)}. "jev-report why trips" shows the ids.`);
    }
  }
  if (last === undefined) return;
  const latest = (await latestRecords(store, () => true, last)).map(({ position }) => ({ position }));
  await createLookup(store.database, "latest", { position: "DOUBLE" }, latest);
  // A mark, because a join would not keep the records in order.
  await store.database.run(`
    ALTER TABLE entries ADD COLUMN is_latest BOOLEAN;
    UPDATE entries SET is_latest = true WHERE position IN (FROM latest)`);
  store.counted = "is_latest";
}
