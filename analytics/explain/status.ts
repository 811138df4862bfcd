import { type OptionsInForce, readOptionsInForce } from "../../hook/options/options-in-force.ts";
import { isSessionOff } from "../../hook/session/off-switch.ts";
import type { Counts } from "../report/counts.ts";
import { countsBy, figures } from "../report/figure.ts";
import { LATENCY, type Overview } from "../report/overview.ts";
import { SPENDING } from "../report/spending.ts";
import { Survey } from "../report/survey.ts";
import { latestRecords } from "../table/read-records.ts";
import { isoTime } from "../table/sql-text.ts";
import type { Table } from "../table/table.ts";
import { inThisProject } from "./this-project.ts";
import { type Explained, WHY_KINDS, why } from "./why.ts";

/** A data directory in which a hook has run, with the options that it last ran with. */
export type Installation = { directory: string; session_off: boolean } & OptionsInForce;

export interface Status extends Pick<Overview, "latency_ms" | "input_tokens" | "cost_usd"> {
  schema: 1;
  installations: Installation[];
  /** The latest record of all, however old. */
  last_run: string | null;
  /** What follows covers this period. */
  period: string;
  decisions: Record<string, Counts>;
  last_error: Partial<Explained> | null;
}

const ACTIVITY = figures({
  checks: countsBy('"check"'),
  decisions: countsBy("decision"),
  latency_ms: LATENCY,
  input_tokens: SPENDING.input_tokens,
  cost_usd: SPENDING.cost_usd,
});

/** Inside Claude Code the model reads the status, so another project's error comes without its text. */
async function lastError(table: Table): Promise<Status["last_error"]> {
  const [error = null] = await why(table, 1, ["errors"]);
  if (!error || !process.env.CLAUDE_CODE_SESSION_ID) return error;
  const [own] = await latestRecords(table, `${WHY_KINDS.errors} AND ${await inThisProject(table, process.env)}`, 1);
  const { ts, check, decision, error_kind } = error;
  return own?.id === error.id ? error : { ts, check, decision, error_kind };
}

export async function status(table: Table, directories: readonly string[], period: string): Promise<Status> {
  const session = process.env.CLAUDE_CODE_SESSION_ID;
  const installations = directories.flatMap((directory) => {
    const options = readOptionsInForce(directory);
    return options ? { directory, session_off: Boolean(session && isSessionOff(directory, session)), ...options } : [];
  });
  const [lastRun = null] = await table.database.values<string | null>(`SELECT ${isoTime("max(ts)")} FROM records`);
  const ofCheck = await new Survey(table, '"check"').take(ACTIVITY);
  const { checks, latency_ms, input_tokens, cost_usd } = ofCheck();
  return {
    schema: 1,
    installations,
    last_run: lastRun,
    period,
    decisions: Object.fromEntries(Object.keys(checks).map((check) => [check, ofCheck(check).decisions])),
    latency_ms,
    input_tokens,
    cost_usd,
    last_error: await lastError(table),
  };
}
