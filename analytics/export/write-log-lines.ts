import { LOG_VERSION } from "../../hook/log/record.ts";
import { printable } from "../../hook/printable.ts";
import { DETAIL, isoTime, orNull } from "../table/decisions-view.ts";
import { NUMBERS, SIGNAL_COLUMNS, SIGNALS_BY_CHECK } from "../table/fields.ts";
import type { Profile, Traits } from "../table/profile.ts";
import type { LogStore } from "../table/table.ts";
import { addTextFunction } from "../table/text-function.ts";
import { compression, copyTo } from "./copy-to.ts";

export type SharedFields = Partial<Omit<Traits, "scored">>;

/** What goes into each line besides its time, its numbers and its known signals. Nothing else does. */
export interface LineContent {
  shared(profile: Profile): SharedFields;
  session(id: string): string;
  /** SQL for the JSON of each of a record's own fields, over `entries` and its `detail`. NULL leaves a field out. */
  own: { id: string } & Record<string, string>;
  /** Also write the signals that this release does not know. */
  otherSignals: boolean;
}

/** `concat` passes over NULL, and `||` gives it. So an absent value takes its name and comma with it. */
const member = (name: string, json: string): string => `',"${name}":' || (${json})`;

const asJsonNumber = (column: string): string => {
  const value = orNull(column);
  return `if(${value} = trunc(${value}) AND abs(${value}) < 1e15, ${value}::BIGINT::VARCHAR, ${value}::VARCHAR)`;
};

/** Jev answers in hundredths, and looking those up is far quicker than printing a double. */
const HUNDREDTHS = Array.from({ length: 301 }, (_, count) => String(count / 100));

const asJsonScore = (column: string): string => {
  const count = `trunc(${column} * 100 + 0.5)`;
  return `if(${column} BETWEEN 0 AND 3 AND ${count} / 100 = ${column},
    ${lookUp("hundredths", `${count}::INTEGER`)}, ${orNull(column)}::VARCHAR)`;
};

/** Unlike a join, a list keeps the rows in order, so they stream to the file with no sort. */
const lookUp = (list: string, code: string): string => `getvariable('${list}')[${code} + 1]`;

function knownSignals(store: LogStore): string {
  const cases = [...SIGNALS_BY_CHECK].map(([check, names]) => {
    const members = names.map((name, slot) => member(name, asJsonScore(SIGNAL_COLUMNS[slot] as string)));
    return `WHEN ${store.profileIs((profile) => profile.scored && profile.check === check)} THEN concat(${members.join(", ")})`;
  });
  return `CASE ${cases.join(" ")} END`;
}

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
  const lists = {
    hundredths: HUNDREDTHS,
    profiles: store.profiles.map((profile) => JSON.stringify(content.shared(profile)).slice(1, -1) || null),
    sessions: store.sessions.values.map((id) => JSON.stringify(content.session(id))),
  };
  for (const [name, list] of Object.entries(lists)) {
    await store.database.run(`SET VARIABLE ${name} = from_json($1, '["VARCHAR"]')`, [JSON.stringify(list)]);
  }

  const { id, ...own } = content.own;
  const known = knownSignals(store);
  const signals = content.otherSignals ? `nullif(concat(${known}, ${OTHER_SIGNALS}), '')` : known;
  const pieces = [
    `'{"v":${LOG_VERSION}'`,
    member("id", id),
    member("ts", `'"' || ${isoTime(`epoch_ms(${orNull("ts")}::BIGINT)`)} || '"'`),
    member("session_id", lookUp("sessions", "session")),
    `',' || ${lookUp("profiles", "profile")}`,
    member("signals", `'{' || substr(${signals}, 2) || '}'`),
    ...NUMBERS.map((name) => member(name, asJsonNumber(name))),
    ...Object.entries(own).map(([name, json]) => member(name, json)),
    "'}'",
  ];
  const options = `FORMAT csv, HEADER false, QUOTE '', ESCAPE '', ${compression(gzip)}`;
  const lines = `
    SELECT concat(${pieces.join(", ")}) AS line
    FROM (SELECT *, ${DETAIL} AS detail FROM (FROM entries WHERE ${store.counted} ${await inputOrder(store)})) AS entries`;
  // Several threads would each hold a whole row group as text until its turn, which can exhaust the memory limit.
  await store.database.run("SET threads = 1");
  // JSON escapes C0 controls only. `printable` spells the others as `\uXXXX`, which is JSON too.
  addTextFunction(store.database, "printable", printable);
  const isPlain = "strlen(line) = length(line) AND NOT contains(line, chr(127))";
  return copyTo(store, `SELECT if(${isPlain}, line, printable(line)) FROM (${lines})`, path, options);
}

/** Text logs are stored in the order of the input already. Parquet files may not be. */
async function inputOrder({ database }: LogStore): Promise<string> {
  const misplaced = await database.rows("SELECT 1 FROM entries QUALIFY position < lag(position) OVER () LIMIT 1");
  return misplaced.length > 0 ? "ORDER BY position" : "";
}
