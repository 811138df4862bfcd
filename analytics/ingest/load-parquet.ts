import { resolve } from "node:path";
import { InputError } from "../errors.ts";
import { DETAIL_COLUMNS, PROFILE_COLUMNS } from "../store/decisions-view.ts";
import { FILE_SPAN, NO_SESSION, NUMBERS, SIGNAL_COLUMNS, SIGNALS_BY_CHECK } from "../store/fields.ts";
import type { LogStore } from "../store/log-store.ts";
import { traitsOf } from "../store/profile.ts";
import { quoteName, quoteText } from "../store/sql-text.ts";
import type { LogFile } from "./log-file.ts";

const orNaN = (sql: string): string => `coalesce(${sql}, 'NaN'::DOUBLE)`;

const PROFILE = [...PROFILE_COLUMNS.map(quoteName), "signals IS NOT NULL"].join(", ");

const SIGNAL_VALUES = SIGNAL_COLUMNS.map((_, slot) =>
  orNaN(
    [...SIGNALS_BY_CHECK.values()]
      .flatMap((names) => (names[slot] ? [`signals.${quoteName(names[slot])}`] : []))
      .join(", "),
  ),
);

/** A part of a partitioned export, whose source is in its path. */
export function isPartition(file: LogFile): boolean {
  return /[\\/]origin=[^\\/]*[\\/][^\\/]*$/.test(resolve(file.path));
}

/** Loads files that `export` wrote: neighbours in the input, and either all partitions or none. */
export async function loadParquet(store: LogStore, files: readonly [LogFile, ...LogFile[]]): Promise<void> {
  // DuckDB takes every path as a pattern.
  const paths = files.map((file) => quoteText(resolve(file.path).replace(/[*?[]/g, "[$&]")));
  const table = `read_parquet([${paths.join(", ")}], hive_partitioning = ${isPartition(files[0])}, hive_types_autocast = false)`;
  try {
    await append(store, table, files[0]);
  } catch (error) {
    const which =
      files.length > 1 ? `${files[0].path} or one of the ${files.length - 1} files after it` : files[0].path;
    const [cause] = (error as Error).message.split("\n");
    throw new InputError(`${which} is not a whole Parquet file from jev-report export: ${cause}`);
  }
}

async function append(store: LogStore, table: string, first: LogFile): Promise<void> {
  const { database } = store;
  const [profileRows, sessionRows] = [
    await database.rows<{ key: bigint; traits: string; scored: boolean }>(
      `SELECT hash(${PROFILE}) AS key, signals IS NOT NULL AS scored,
              to_json(struct_pack(${PROFILE_COLUMNS.map(quoteName).join(", ")})) AS traits
       FROM (SELECT DISTINCT ${PROFILE_COLUMNS.map(quoteName).join(", ")}, if(signals IS NULL, NULL, true) AS signals FROM ${table})`,
    ),
    await database.rows<{ id: string }>(
      `SELECT session_id AS id FROM ${table} WHERE session_id IS NOT NULL GROUP BY ALL ORDER BY min(ts)`,
    ),
  ];
  const profiles = profileRows.map(({ key, traits, scored }) => {
    const { code, originCode } = store.profileOf(traitsOf(JSON.parse(traits), first.source, scored));
    return { key: String(key), code, originCode };
  });
  const sessions = sessionRows.map(({ id }) => ({ key: id, code: store.sessions.code(id) }));
  const details = `to_json(struct_pack(${DETAIL_COLUMNS.join(", ")}))`;
  await database.run(
    `INSERT INTO entries
     SELECT ${first.index} + source_file, profiles.code, profiles.originCode, coalesce(sessions.code, ${NO_SESSION}),
            (${first.index} + source_file) * ${FILE_SPAN} + source_row, ${orNaN("epoch_ms(ts)")}, ${NUMBERS.map(orNaN).join(", ")}, ${SIGNAL_VALUES.join(", ")},
            id, fingerprint, trip_id, ${store.withText ? details : `if(affirmation IS NULL AND error IS NULL, NULL, ${details})`}
     FROM (SELECT file_index AS source_file, file_row_number AS source_row, * FROM ${table})
     LEFT JOIN (SELECT unnest(from_json($1, '[{"key": "UBIGINT", "code": "INTEGER", "originCode": "INTEGER"}]'), max_depth := 2))
       AS profiles ON profiles.key = hash(${PROFILE})
     LEFT JOIN (SELECT unnest(from_json($2, '[{"key": "VARCHAR", "code": "INTEGER"}]'), max_depth := 2))
       AS sessions ON sessions.key = session_id`,
    [JSON.stringify(profiles), JSON.stringify(sessions)],
  );
}
