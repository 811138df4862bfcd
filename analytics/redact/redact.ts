import { InputError } from "../errors.ts";
import { addHistory } from "../export/cut.ts";
import type { LineContent } from "../export/write-log-lines.ts";
import type { Logs } from "../load/load-logs.ts";
import { latestPositions } from "../table/read-records.ts";
import { quoteText } from "../table/sql-text.ts";
import type { Table } from "../table/table.ts";
import { allowedFields, type Rule } from "./allow-list.ts";
import { isOfTrip } from "./keyed-ids.ts";
import { maskedCommand } from "./masked-commands.ts";
import type { Pseudonyms } from "./pseudonyms.ts";

export interface Redaction {
  /** The source that every record gets. */
  as?: string;
  keepCommands?: boolean;
  /** Only the latest records, this many. */
  last?: number;
  /** Only the records of this tripwire. */
  trip?: string;
}

export const isPicked = ({ trip, last }: Redaction): boolean => trip !== undefined || last !== undefined;

/**
 * Leaves in `decisions` the records to write, and says what each of their lines may hold and how many of them are only
 * history. A tripwire needs none.
 */
export async function redact(
  logs: Logs,
  redaction: Redaction,
  pseudonyms: Pseudonyms,
): Promise<{ content: LineContent; history: number }> {
  const { table } = logs;
  await choose(table, redaction);
  const command = redaction.keepCommands ? await maskedCommand(logs) : undefined;
  const source = await sourceRule(table, redaction, pseudonyms);
  const content = allowedFields(pseudonyms, { source, "masked-command": command });
  return {
    content: pseudonyms.teamKeyName ? { ...content, fingerprint: teamFingerprint(pseudonyms) } : content,
    history: redaction.trip === undefined ? await addHistory(table) : 0,
  };
}

/** Release 0.1.0 and other tools hash a call before they mask it. Under the team's key, that would confirm a password. */
function teamFingerprint(pseudonyms: Pseudonyms): string {
  const [own, shared] = [pseudonyms.withoutTeam(), pseudonyms].map((keys) => keys.sql("action", "fingerprint"));
  return `if(fingerprint IN (SELECT fingerprint FROM records WHERE contains(subject, '[REDACTED')), ${own}, ${shared})`;
}

/** A single source needs no name: its reader names it after the file. */
async function sourceRule(table: Table, { as }: Redaction, pseudonyms: Pseudonyms): Promise<Rule | undefined> {
  if (as !== undefined) return () => quoteText(as);
  return (await table.hasSeveralSources()) ? (origin) => pseudonyms.sql("source", origin) : undefined;
}

async function choose(table: Table, { trip, last }: Redaction): Promise<void> {
  if (trip !== undefined) {
    await table.narrow(await isOfTrip(trip));
    if ((await table.database.rows("SELECT 1 FROM decisions LIMIT 1")).length === 0) {
      throw new InputError(`No record has the trip id ${JSON.stringify(trip)}. "jev-report why trips" shows the ids.`);
    }
  }
  if (last === undefined) return;
  await table.database.run(`CREATE TABLE latest AS ${latestPositions("true", last)}`);
  await table.narrow("position IN (SELECT position FROM latest)");
}
