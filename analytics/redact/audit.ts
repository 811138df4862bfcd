import { FIELD_LIST, type Field } from "../../hook/log/fields.ts";
import type { LineContent } from "../export/write-log-lines.ts";
import type { Document } from "../render/document.ts";
import { paragraph } from "../render/facts.ts";
import { formatCount } from "../report/format.ts";
import { quoteName } from "../table/sql-text.ts";
import type { Table } from "../table/table.ts";
import { isPseudonym } from "./pseudonyms.ts";

const VALUES_SHOWN = 30;

interface FieldAudit {
  /** The records whose line would hold the field, and those that would lose it. */
  kept: number;
  lost: number;
  /** Its distinct values, where it has few. */
  shown: unknown[] | null;
}

/** What a redaction would let out and what it would remove. It counts with the expressions that write the lines. */
export async function audit(table: Table, content: LineContent): Promise<Document> {
  const aggregates = FIELD_LIST.map(([name, { type }]) => {
    const [column, written = "NULL"] = [quoteName(name), content[name]];
    const isListed = ["name", "names", "policy"].includes(type);
    return `{kept: count(${written}), lost: count_if(${written} IS NULL AND ${column} IS NOT NULL),
             shown: ${isListed ? `list(DISTINCT ${written})` : "[]"}} AS ${column}`;
  });
  const [row = {}] = await table.database.rows<Record<string, FieldAudit>>(
    `SELECT ${aggregates.join(", ")} FROM decisions`,
  );
  const audits = FIELD_LIST.map(([name, field]) => ({ name, field, ...(row[name] as FieldAudit) }));
  const leaving = audits.filter(({ kept }) => kept > 0);
  const lost = audits.filter((one) => one.lost > 0);
  const columns = [{ title: "Field" }, { title: "Records", numeric: true }];
  return [
    { kind: "heading", level: 2, text: "What would be shared" },
    leaving.length === 0
      ? paragraph("Nothing: there is no record.")
      : {
          kind: "table",
          columns: [...columns, { title: "As" }],
          rows: leaving.map(({ name, kept, field, shown }) => [name, formatCount(kept), fateOf(field, shown ?? [])]),
        },
    { kind: "heading", level: 2, text: "What would be removed" },
    ...(lost.length > 0
      ? [{ kind: "table" as const, columns, rows: lost.map((one) => [one.name, formatCount(one.lost)]) }]
      : []),
    paragraph("Any field that is not listed is removed too. Nothing was written."),
  ];
}

function fateOf({ type, redact }: Field, shown: unknown[]): string {
  if (redact === "keyed-id") return "kept if random, else a keyed digest";
  if (redact === "masked-command") return "shell commands, masked";
  if (redact === "only-known") return "known names only";
  if (type === "time") return "kept, to the millisecond";
  if (type === "flag") return "booleans";
  if (type === "key" || type === "text") return redact === "keep" ? "kept" : "pseudonyms";
  if (shown.length === 0) return "numbers";
  const members = shown.flatMap((value) => (typeof value === "object" ? Object.values(value ?? {}) : value));
  const names = members.flatMap((member) => (member === null ? [] : typeof member === "string" ? member : "booleans"));
  return listValues([...new Set(names)]);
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
