import {
  DuckDBArrayValue,
  DuckDBDecimalValue,
  DuckDBListValue,
  DuckDBMapValue,
  DuckDBStructValue,
  DuckDBTimestampTZValue,
  type DuckDBValue,
} from "@duckdb/node-api";

export function isNumber(value: DuckDBValue): boolean {
  return Number.isFinite(value) || typeof value === "bigint" || value instanceof DuckDBDecimalValue;
}

/** JSON with every digit of a big number, which `JSON.stringify` cannot write. A struct's nulls are left out. */
function asJson(value: DuckDBValue): string {
  if (value === null || typeof value === "boolean" || isNumber(value)) return String(value);
  if (value instanceof DuckDBListValue || value instanceof DuckDBArrayValue) {
    return `[${value.items.map(asJson).join(",")}]`;
  }
  if (value instanceof DuckDBStructValue) {
    return jsonObject(Object.entries(value.entries).filter(([, member]) => member !== null));
  }
  if (value instanceof DuckDBMapValue)
    return jsonObject(value.entries.map((entry) => [asText(entry.key), entry.value]));
  return JSON.stringify(asText(value));
}

export function jsonObject(members: [string, DuckDBValue][]): string {
  return `{${members.map(([name, value]) => `${JSON.stringify(name)}:${asJson(value)}`).join(",")}}`;
}

/** A value in a cell. A moment is in UTC, spelled as in the log. */
export function asText(value: DuckDBValue): string {
  if (value === null) return "";
  const nested = [DuckDBListValue, DuckDBArrayValue, DuckDBStructValue, DuckDBMapValue];
  if (nested.some((kind) => value instanceof kind)) return asJson(value);
  const time = timeOf(value);
  return time === undefined ? String(value) : new Date(time).toISOString();
}

/** Milliseconds since 1970, if the value is a moment that they can hold exactly. */
export function timeOf(value: DuckDBValue): number | undefined {
  if (!(value instanceof DuckDBTimestampTZValue) || value.micros % 1000n !== 0n) return undefined;
  const time = new Date(Number(value.micros / 1000n)).getTime();
  return Number.isNaN(time) ? undefined : time;
}
