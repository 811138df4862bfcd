import { createReadStream, createWriteStream, rmSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import { LOG_VERSION } from "../../hook/log/record.ts";
import { DETAIL, isoTime, orNull } from "../store/decisions-view.ts";
import { NUMBERS, SIGNAL_COLUMNS, SIGNALS_BY_CHECK } from "../store/fields.ts";
import type { LogStore } from "../store/log-store.ts";
import { createLookup } from "../store/lookup-table.ts";
import type { Profile, Traits } from "../store/profile.ts";
import { compression, copyTo } from "./copy-to.ts";

const SLICE_ROWS = 245_760;

export type SharedFields = Partial<Omit<Traits, "scored">>;

/** What goes into each line besides its time, its numbers and its known signals. Nothing else does. */
export interface LineContent {
  shared(profile: Profile): SharedFields;
  session(id: string): string;
  /** SQL for the JSON of each of a record's own fields, over `entries` and its `detail`. NULL leaves a field out. */
  own: { id: string } & Record<string, string>;
  /** Also write the signals that this release does not know. */
  otherSignals: boolean;
  /** A join that `own` needs. */
  join?: string;
}

/** `concat` passes over NULL, and `||` gives it. So an absent value takes its name and comma with it. */
const member = (name: string, json: string): string => `',"${name}":' || (${json})`;

const asJsonNumber = (column: string): string => {
  const value = orNull(column);
  return `if(${value} = trunc(${value}) AND abs(${value}) < 1e15, ${value}::BIGINT::VARCHAR, ${value}::VARCHAR)`;
};

const KNOWN_SIGNALS = `CASE ${[...SIGNALS_BY_CHECK]
  .map(([check, names]) => {
    const members = names.map((name, slot) => member(name, `${orNull(SIGNAL_COLUMNS[slot] as string)}::VARCHAR`));
    return `WHEN line_profiles.scored_check = '${check}' THEN concat(${members.join(", ")})`;
  })
  .join(" ")} END`;

const OTHER_SIGNALS = "',' || nullif((to_json(detail.other_signals)::VARCHAR)[2:-2], '')";

/**
 * Writes the counted records as a log in our own format, in the order of the input, and gives their number. What
 * records share is turned into JSON once, here, and DuckDB only strings the pieces together.
 */
export async function writeLogLines(
  store: LogStore,
  content: LineContent,
  path: string,
  gzip: boolean,
): Promise<number> {
  const profiles = store.profiles.map((profile) => ({
    code: profile.code,
    scored_check: profile.scored ? profile.check : undefined,
    json: JSON.stringify(content.shared(profile)).slice(1, -1) || undefined,
  }));
  const sessions = store.sessions.values.map((id, code) => ({ code, json: JSON.stringify(content.session(id)) }));
  const types = { code: "INTEGER", json: "VARCHAR" };
  await createLookup(store.database, "line_profiles", { ...types, scored_check: "VARCHAR" }, profiles);
  await createLookup(store.database, "line_sessions", types, sessions);

  const { id, ...own } = content.own;
  const signals = content.otherSignals ? `nullif(concat(${KNOWN_SIGNALS}, ${OTHER_SIGNALS}), '')` : KNOWN_SIGNALS;
  const pieces = [
    `'{"v":${LOG_VERSION}'`,
    member("id", id),
    member("ts", `'"' || ${isoTime(`epoch_ms(${orNull("ts")}::BIGINT)`)} || '"'`),
    member("session_id", "line_sessions.json"),
    "',' || line_profiles.json",
    member("signals", `'{' || substr(${signals}, 2) || '}'`),
    ...NUMBERS.map((name) => member(name, asJsonNumber(name))),
    ...Object.entries(own).map(([name, json]) => member(name, json)),
    "'}'",
  ];
  const options = `FORMAT csv, HEADER false, QUOTE '', ESCAPE '', ${compression(gzip)}`;
  let written = 0;
  for (const [place, slice] of (await slicesOf(store)).entries()) {
    const lines = `
      SELECT concat(${pieces.join(", ")})
      FROM (SELECT *, ${DETAIL} AS detail FROM entries WHERE ${slice} AND ${store.counted}) AS entries
      JOIN line_profiles ON line_profiles.code = entries.profile
      LEFT JOIN line_sessions ON line_sessions.code = entries.session ${content.join ?? ""}
      ORDER BY position`;
    // `COPY` cannot append. Gzip files that are joined end to end are one gzip file.
    const part = place === 0 ? path : `${path}.${place}`;
    written += await copyTo(store, lines, part, options);
    if (part === path) continue;
    await pipeline(createReadStream(part, { highWaterMark: 2 ** 20 }), createWriteStream(path, { flags: "a" }));
    rmSync(part);
  }
  return written;
}

/** SQL for consecutive parts of the input, each small enough to be sorted in memory. */
async function slicesOf({ database }: LogStore): Promise<string[]> {
  const starts = await database.rows<{ position: number }>(
    `SELECT position FROM entries QUALIFY row_number() OVER (ORDER BY position) % ${SLICE_ROWS} = 0 ORDER BY position`,
  );
  const edges = [0, ...starts.map(({ position }) => position), Number.MAX_SAFE_INTEGER];
  return edges.slice(1).map((end, place) => `position >= ${edges[place]} AND position < ${end}`);
}
