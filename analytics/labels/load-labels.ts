import { readFileSync, statSync } from "node:fs";
import { InputError } from "../errors.ts";
import { damageWarnings } from "../output/damage-warnings.ts";
import { keyAcrossRedaction } from "../redact/keyed-ids.ts";
import { recordKey, rowsOf } from "../table/sql-text.ts";
import type { Table } from "../table/table.ts";
import type { LabelsFile } from "./find-labels.ts";
import { type Judgement, LABELS_VERSION, type Label, type LabelLine } from "./label.ts";
import { parseLabels } from "./parse-labels.ts";
import { weighLabels } from "./weigh-labels.ts";

const MOST_MEGABYTES = 100;
const OWN_LINE_START = `{"v":${LABELS_VERSION},"id":"`;

export type Warn = (message: string) => void;

/** By record key. A later file's answer wins. */
export interface LoadedLabels {
  /** What the estimates rest on. */
  sample: Map<string, Label>;
  /** Each record's latest answer, however it came to be labelled. */
  judgements: Map<string, Judgement>;
}

export async function loadLabels(table: Table, files: readonly LabelsFile[], warn: Warn): Promise<LoadedLabels> {
  const lines = files.flatMap((file) => readLabelLines(file, warn));
  const keys = await recordKeysOf(table, lines);
  const keyOf = (id: string): string => keys.get(id) as string;
  const judgements = new Map<string, Judgement>();
  const picked = new Set(lines.filter((line) => line.picked).map(({ id }) => keyOf(id)));
  for (const { id, label } of lines) {
    if (label === "fire" || label === "quiet") judgements.set(keyOf(id), label);
    // `review` may come to a record that was labelled by its id, and a skip there takes nothing back.
    else if (!picked.has(keyOf(id))) judgements.delete(keyOf(id));
  }
  return { sample: weighLabels(lines, keyOf), judgements };
}

/** The latest answers for the records with these ids. */
export async function judgementsOf(
  table: Table,
  files: readonly LabelsFile[],
  ids: readonly string[],
  warn: Warn,
): Promise<Map<string, Judgement | undefined>> {
  if (files.length === 0) return new Map();
  const { judgements } = await loadLabels(table, files, warn);
  const rows = await table.database.rows<{ id: string; key: string }>(
    `SELECT id, ${recordKey("id")} AS key FROM ${rowsOf(ids, "VARCHAR")} AS shown(id)`,
  );
  return new Map(rows.map(({ id, key }) => [id, judgements.get(key)]));
}

/** For each id in the lines, its record's key in these logs, whether the label or the record is the redacted one. */
export async function recordKeysOf(table: Table, lines: readonly LabelLine[]): Promise<Map<string, string>> {
  const ids = [...new Set(lines.flatMap(({ id, draw }) => [id, ...Object.keys(draw?.passed ?? {})]))];
  const common = await keyAcrossRedaction(table, ids);
  const labelled = `${rowsOf(ids, "VARCHAR")} AS labelled(id)`;
  const rows = await table.database.rows<{ id: string; key: string }>(
    common
      ? `SELECT labelled.id, ${recordKey("coalesce(records.id, labelled.id)")} AS key
         FROM records RIGHT JOIN ${labelled} ON ${common("labelled.id")} = ${common("records.id")}`
      : `SELECT id, ${recordKey("id")} AS key FROM ${labelled}`,
  );
  return new Map(rows.map(({ id, key }) => [id, key]));
}

export function readLabelLines({ path, named }: LabelsFile, warn: Warn): LabelLine[] {
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) throw new InputError(`${path} is a folder, not a labels file.`);
    if (stats.size > MOST_MEGABYTES * 1e6) {
      throw new InputError(`${path} is too large for a labels file, which holds at most ${MOST_MEGABYTES} MB.`);
    }
    const text = readFileSync(path, "utf8");
    const { lines, damage } = parseLabels(text, path);
    const [first] = damage;
    // A crash during the very first answer leaves a sound file with nothing but a torn line.
    const isTorn = damage.length === 1 && text.startsWith(OWN_LINE_START.slice(0, text.length));
    if (first && lines.length === 0 && !isTorn) {
      throw new InputError(
        `${path} holds no usable label: line ${first.line}: ${first.reason}. ` +
          'A labels file is UTF-8 text with one object on each line, such as {"id": "...", "label": "fire"}.',
      );
    }
    const inAll = `${path}: ${damage.length} damaged lines were left out in all.`;
    for (const warning of damageWarnings([{ path, damage }], inAll)) warn(warning);
    return lines;
  } catch (error) {
    // A stray or unreadable file beside the logs must not stop their report.
    if (named) throw error;
    warn(`${(error as Error).message} Going on without those labels.`);
    return [];
  }
}
