import { CHECKS, type Defined } from "../../hook/checks/definitions.ts";

export const LABELS_FILE = "labels.jsonl";
export const LABELS_VERSION = 1;

export const LABELLED_CHECKS = CHECKS.flatMap(({ name, review }) => (review ? name : [])) as LabelledCheck[];
export type LabelledCheck = Extract<Defined, { review: unknown }>["name"];

export const JUDGEMENTS = ["fire", "quiet"] as const;
export type Judgement = (typeof JUDGEMENTS)[number];

/** `undo` takes back the line before it for the same id. */
export const ANSWERS = [...JUDGEMENTS, "skip", "undo"] as const;
type Answer = (typeof ANSWERS)[number];

/** How `review` came to a record. draw-queue.ts explains the sampling. */
export interface Draw {
  /** Names the set of records that was drawn from. */
  round: string;
  /** How far down its queue the round had come after this answer. */
  reach: number;
  /** Records on the way that had an answer already, each with its weight in this round. */
  passed?: Record<string, number>;
}

/** One line of a labels file. docs/labels.md describes each field. */
export interface LabelLine {
  id: string;
  label: Answer;
  weight?: number;
  draw?: Draw;
  /** Its record was named by its id, and not drawn. */
  picked?: true;
  /** This `fire` was given twice. */
  confirmed?: true;
  synthetic?: true;
}

/** What all the lines say about one record. */
export interface Label {
  answer: Exclude<Answer, "undo">;
  /** How many records it stands for. */
  weight: number;
  /** The rounds that have counted it in. */
  rounds: ReadonlySet<string>;
  confirmed: boolean;
  synthetic: boolean;
}

export function formatLabelLine(line: LabelLine): string {
  return JSON.stringify({ v: LABELS_VERSION, ...line });
}
