import { definitionOf } from "../../../hook/checks/definitions.ts";
import { FIELDS } from "../../../hook/log/fields.ts";
import type { Judgement, LabelledCheck } from "../../labels/label.ts";
import type { CallContext } from "../../labels/review/call-context.ts";
import { LEAST_LABELS } from "../../labels/tune/tune-policy.ts";
import { reportCommand } from "../../output/runnable.ts";
import { formatCount, formatNoun, formatTime } from "../../report/format.ts";
import type { StoredRecord } from "../../table/read-records.ts";
import { type Block, type Document, type Span, toned } from "../document.ts";
import { aside, facts, type OptionalFact, paragraph } from "../facts.ts";
import { deserved, fact, whereFact } from "./describe-why.ts";

const KEYS = { y: "yes", n: "no", s: "skip", u: "undo", q: "quit" };
const RESULT_LINES = 12;

interface Question {
  check: LabelledCheck;
  /** Undefined when none is left. */
  record?: StoredRecord & { context: CallContext };
  labelled: number;
  /** What the last key did. */
  notice: string;
  isAskingAgain: boolean;
  zone: string | null;
}

/** The call, without the verdict, the scores or what Claude was told: any of them would sway the answer. */
export function describeQuestion({ check, record, labelled, notice, isAskingAgain, zone }: Question): Document {
  const goal = labelled < LEAST_LABELS ? ` (tune needs ${LEAST_LABELS})` : "";
  const keys = Object.entries(KEYS).filter(([key]) => record || key === "u" || key === "q");
  return [
    { kind: "heading", level: 1, text: `Review ${check}: ${formatCount(labelled)} labelled${goal}` },
    ...(record ? describeCall(check, record, zone) : []),
    ...(isAskingAgain
      ? [paragraph(toned("warning", "Your yes would stand for many records. Please look and answer once more."))]
      : []),
    paragraph(
      toned("strong", record ? (definitionOf(check)?.review?.question ?? "") : "Every decision has an answer."),
    ),
    paragraph(...keys.flatMap(([key, meaning]) => [toned("code", `[${key}]`), ` ${meaning}  `])),
    ...(notice ? [aside(notice)] : []),
  ];
}

function describeCall(check: LabelledCheck, record: NonNullable<Question["record"]>, zone: string | null): Block[] {
  const definition = definitionOf(check);
  const isAboutResult = definition?.review?.needsResult;
  // A gated call's result would tell whether it was stopped.
  const lines = (isAboutResult && record.context.result?.split(/\r?\n/).filter((line) => line.trim())) || [];
  const shown =
    lines.length > RESULT_LINES
      ? [...lines.slice(0, RESULT_LINES / 2), "...", ...lines.slice(-RESULT_LINES / 2)]
      : lines;
  const call = record.context.call ?? record.subject ?? "(not in the transcript: skip it)";
  const isCut = definition?.subjectIsCall && !record.context.call && call.length >= FIELDS.subject.limit;
  return [
    ...facts([
      fact("When", record.ts && formatTime(record.ts, zone)),
      whereFact(record),
      ...requestFacts(check, record),
      ...linesUnder(
        record.tool_name ?? definition?.subjectLabel ?? "Call",
        call.split(/\r?\n/).map((line) => toned("strong", line)),
      ),
      ...linesUnder("Result", shown),
    ]),
    ...(isCut ? [aside("The log keeps only the start of this call, and this machine has no transcript of it.")] : []),
    ...(isAboutResult && record.context.result === undefined
      ? [aside("The log keeps no results, and this machine has no transcript of the call. Skip it if you cannot tell.")]
      : []),
  ];
}

/** The gate is shown every recent request, and the other checks the latest prompt. */
function requestFacts(check: LabelledCheck, { request, context }: NonNullable<Question["record"]>): OptionalFact[] {
  const all = context.requests ?? [];
  const seen = check === "gate" ? all : all.filter(({ from }) => from === "user").slice(-1);
  if (seen.length === 0) return [fact("Request", request)];
  return seen.flatMap(({ from, question, text }) => {
    const heading = from === "user" ? [] : [toned("dim", `(${from})${question ? ` ${question}` : ""}`)];
    return linesUnder("Request", [...heading, ...text.split(/\r?\n/).filter((line) => line.trim())]);
  });
}

function linesUnder(label: string, lines: readonly Span[]): OptionalFact[] {
  return lines.map((line, place) => [place === 0 ? label : "", line]);
}

export function describeReviewEnd(
  { now, total }: { now: number; total: number },
  savedIn: readonly string[],
  tuneArguments: string,
): Document {
  const given = `You gave ${formatNoun(now, "label")}`;
  if (now > 0 && savedIn.length === 0) {
    return [paragraph(`${given} for practice, and none was saved. To keep them, add --labels FILE.`)];
  }
  const next = total < LEAST_LABELS ? `Run review again to go on. From ${LEAST_LABELS} labels:` : "Next:";
  return [
    paragraph(
      `${given}, which makes ${formatCount(total)}.${savedIn.length > 0 ? ` Saved in ${savedIn.join(", ")}.` : ""}`,
    ),
    paragraph(next),
    { kind: "commands", lines: [reportCommand("tune", tuneArguments)] },
  ];
}

export function describeLabelled(
  record: StoredRecord,
  answer: Judgement,
  path: string,
  tuneArguments: string,
): Document {
  const what = [record.check, record.decision, record.rule && `by ${record.rule}`].filter(Boolean).join(" ");
  return [
    paragraph(`Saved in ${path}: this ${what} ${deserved(answer)}.`),
    ...facts([fact(record.tool_name ?? "Subject", record.subject)]),
    paragraph("It shows in:"),
    { kind: "commands", lines: [reportCommand("tune", tuneArguments)] },
  ];
}
