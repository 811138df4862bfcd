import { isObject } from "../../hook/json.ts";
import { InputError } from "../errors.ts";
import { ANSWERS, type Draw, LABELS_VERSION, type LabelLine } from "./label.ts";

/** Squares and sums of weights within these bounds neither overflow nor vanish. */
const [LIGHTEST, HEAVIEST] = [1e-12, 1e12];
const FIELDS = ["id", "label", "weight"];
const FLAGS = ["picked", "confirmed", "synthetic"] as const;

export interface ParsedLabels {
  /** Without the answers that were undone. */
  lines: LabelLine[];
  /** A reason never quotes the line, since the file may be a log that was named by mistake. */
  damage: { line: number; reason: string }[];
}

export function parseLabels(text: string, path: string): ParsedLabels {
  const kept: (LabelLine | undefined)[] = [];
  const placesById = new Map<string, number[]>();
  const damage: ParsedLabels["damage"] = [];
  text.split(/\r\n?|\n/).forEach((row, index) => {
    const content = row.trim();
    if (content === "") return;
    const line = parseLine(content, `${path}:${index + 1}`);
    if (typeof line === "string") {
      damage.push({ line: index + 1, reason: line });
      return;
    }
    const places = placesById.get(line.id) ?? [];
    placesById.set(line.id, places);
    if (line.label !== "undo") places.push(kept.push(line) - 1);
    else if (places.length > 0) kept[places.pop() as number] = undefined;
  });
  return { lines: kept.filter((line) => line !== undefined), damage };
}

/** The line, or why it is none. */
function parseLine(text: string, where: string): LabelLine | string {
  if (text.startsWith("[")) return "a JSON array, where each label needs a line of its own";
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return "not one whole JSON object";
  }
  if (!isObject(value)) return "not a JSON object";
  const version = toNumber(value.v ?? LABELS_VERSION);
  if (version > LABELS_VERSION) {
    throw new InputError(`${where} has version ${version}, and this release reads labels of version 1. Upgrade it.`);
  }
  // Taken for an unknown field, a "Weight" would silently count as 1.
  const misspelt = Object.keys(value).find((key) => !FIELDS.includes(key) && FIELDS.includes(tidy(key)));
  if (misspelt) return `the key ${JSON.stringify(misspelt)} must be spelt "${tidy(misspelt)}"`;

  const id = typeof value.id === "string" ? value.id.trim().toWellFormed() : "";
  if (id === "") return `"id" must be a record's id, in quotes`;
  const label = ANSWERS.find((answer) => typeof value.label === "string" && answer === tidy(value.label));
  if (!label) return '"label" must be "fire" or "quiet"';
  const line: LabelLine = { id, label };
  if ((value.weight ?? "") !== "") {
    line.weight = toNumber(value.weight);
    if (!isWeight(line.weight)) return '"weight" must be a number above 0, such as 2.5';
  }
  if ((value.draw ?? undefined) !== undefined) {
    line.draw = parseDraw(value.draw);
    if (!line.draw || !line.weight) return '"draw" and "weight" must be as "jev-report review" wrote them';
  }
  for (const flag of FLAGS) if (value[flag] === true) line[flag] = true;
  return line;
}

function parseDraw(draw: unknown): Draw | undefined {
  if (!isObject(draw) || typeof draw.round !== "string") return undefined;
  const [reach, passed] = [toNumber(draw.reach), draw.passed ?? {}];
  if (!isWeight(reach) || !isObject(passed)) return undefined;
  const weights = Object.entries(passed).map(([id, weight]) => [id.toWellFormed(), toNumber(weight)] as const);
  if (!weights.every(([, weight]) => isWeight(weight))) return undefined;
  return { round: draw.round, reach, passed: Object.fromEntries(weights) };
}

const tidy = (word: string): string => word.trim().toLowerCase();
const isWeight = (value: number): boolean => value >= LIGHTEST && value <= HEAVIEST;

/** Spreadsheets export numbers as text. */
function toNumber(value: unknown): number {
  return typeof value === "number" || typeof value === "string" ? Number(value) : Number.NaN;
}
