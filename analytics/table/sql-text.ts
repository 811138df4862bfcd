export function quoteText(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

export function quoteName(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

/** SQL that is true where `value` is one of a few names. */
export function isOneOf(value: string, names: readonly string[]): string {
  return `${value} IN (${names.map(quoteText).join(", ") || "NULL"})`;
}

/** An SQL type, as DuckDB's `from_json` takes it: a struct is an object. */
export type SqlType = string | { [member: string]: SqlType };

/** A subquery with a row for each of any number of values. A struct's members are its columns. */
export function rowsOf(values: readonly unknown[], type: SqlType): string {
  const [json, shape] = [values, [type]].map((value) => quoteText(JSON.stringify(value)));
  return `(SELECT unnest(from_json(${json}, ${shape}), max_depth := 2))`;
}

/** The option of `COPY` for a text file. */
export const compression = (gzip: boolean): string => `COMPRESSION ${gzip ? "gzip" : "none"}`;

/** SQL for a time in milliseconds since 1970. `epoch_ms` would ask the calendar, which is ten times slower. */
export const TIME_MS = "(epoch_us(ts) // 1000)";

/** SQL for a moment, spelled as the hook writes it. */
export const isoTime = (time: string): string => `strftime(make_timestamp(epoch_us(${time})), '%Y-%m-%dT%H:%M:%S.%gZ')`;

/** SQL for the moment at these milliseconds. */
export const momentAt = (milliseconds: string | number): string => `make_timestamptz((${milliseconds})::BIGINT * 1000)`;

/**
 * SQL for the key under which an id counts once. A random id is its own key. Any other might hold private text, so
 * its key is a digest, which `redact` writes in its place; a raw record and its redacted copy then still match.
 */
export function recordKey(id: string): string {
  return `CASE WHEN regexp_full_match(${id}, '[0-9a-f-]{16,36}') THEN ${id} ELSE left(sha256(${id}), 24) END`;
}
