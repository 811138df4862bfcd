import { type OptionsInForce, readOptionsInForce } from "../../hook/options/options-in-force.ts";
import { isSessionOff } from "../../hook/session/off-switch.ts";
import type { Overview } from "../figures/sections.ts";
import type { Counts } from "../report/counts.ts";
import { NO_SPREAD, overview, querySpread } from "../report/overview.ts";
import { countsBy, tallyProfiles } from "../report/tally.ts";
import { latestRecords } from "../table/read-records.ts";
import type { LogStore } from "../table/table.ts";
import { inThisProject } from "./this-project.ts";
import { type Explained, why } from "./why.ts";

export interface Status extends Pick<Overview, "latency_ms" | "input_tokens" | "cost_usd"> {
  schema: 1;
  /** Each data directory in which a hook has run, with the options that it last ran with. */
  installations: ({ directory: string; session_off: boolean } & OptionsInForce)[];
  /** The latest record of all, however old. */
  last_run: string | null;
  /** What follows covers this period. */
  period: string;
  decisions: Record<string, Counts>;
  last_error: Partial<Explained> | null;
}

/** Inside Claude Code the model reads the status, so another project's error comes without its text. */
async function lastError(store: LogStore): Promise<Status["last_error"]> {
  const [error = null] = await why(store, 1, ["errors"]);
  if (!error || !process.env.CLAUDE_CODE_SESSION_ID) return error;
  const [own] = await latestRecords(
    store,
    ({ decision }) => decision === "error",
    1,
    await inThisProject(store, process.env),
  );
  const { ts, check, decision, error_kind } = error;
  return own?.id === error.id ? error : { ts, check, decision, error_kind };
}

export async function status(store: LogStore, directories: readonly string[], period: string): Promise<Status> {
  const session = process.env.CLAUDE_CODE_SESSION_ID;
  const installations = directories.flatMap((directory) => {
    const options = readOptionsInForce(directory);
    return options ? { directory, session_off: Boolean(session && isSessionOff(directory, session)), ...options } : [];
  });
  const [latest] = await store.database.rows<{ ts: number | null }>(
    "SELECT max(ts) AS ts FROM entries WHERE NOT isnan(ts)",
  );
  const tallies = await tallyProfiles(store);
  const { latency_ms, input_tokens, cost_usd } = overview(
    tallies,
    (await querySpread(store, false)).get(0) ?? NO_SPREAD,
  );
  const checks = Object.keys(countsBy(tallies, ({ check }) => check));
  return {
    schema: 1,
    installations,
    last_run: latest?.ts ? new Date(latest.ts).toISOString() : null,
    period,
    decisions: Object.fromEntries(
      checks.map((check) => [check, countsBy(tallies, (tally) => tally.check === check && tally.decision)]),
    ),
    latency_ms,
    input_tokens,
    cost_usd,
    last_error: await lastError(store),
  };
}
