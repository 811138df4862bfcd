import { definitionOf } from "../../../hook/checks/definitions.ts";
import { meets } from "../../../hook/checks/signal-thresholds.ts";
import type { Shown } from "../../explain/run-why.ts";
import type { Explained } from "../../explain/why.ts";
import type { Judgement } from "../../labels/label.ts";
import { formatScore, formatTime } from "../../report/format.ts";
import type { StoredRecord } from "../../table/read-records.ts";
import { type Block, type Document, type Span, toned } from "../document.ts";
import { facts, type OptionalFact, paragraph } from "../facts.ts";

export const fact = (label: string, value: string | undefined): OptionalFact => !!value && [label, value];

export const whereFact = ({ origin, project, subagent }: Omit<StoredRecord, "position">): OptionalFact =>
  fact("Where", [origin, project, subagent && `subagent ${subagent}`].filter(Boolean).join(", "));

export const deserved = (answer: Judgement): string => `deserved ${answer === "fire" ? "to fire" : "silence"}`;

export function describeWhy(records: readonly Shown[], zone: string | null): Document {
  if (records.length === 0) return [paragraph("There is nothing of that kind in the log.")];
  return records.flatMap((record): Block[] => {
    const unsent = [record.observed && "(observed, not sent)", record.backtest && "(backtest, not sent)"];
    const title = [record.check, record.decision, ...unsent].filter(Boolean).join(" ");
    return [
      { kind: "heading", level: 2, text: record.ts ? `${formatTime(record.ts, zone)}  ${title}` : title },
      ...describeRecord(record),
      ...describeSteps(record),
    ];
  });
}

/** What a record says, and its scores against their thresholds. */
function describeRecord(record: Shown): Block[] {
  const quoted = { verified: " (the user's words)", unverified: " (not the user's words)" };
  return [
    ...facts([
      fact("Request", record.request),
      fact(
        record.tool_name ?? definitionOf(record.check)?.subjectLabel ?? "Subject",
        record.subject ?? (record.tool_name && "(no text in the log)"),
      ),
      fact("Matched", record.matched),
      whereFact(record),
      fact("Rule", record.rule),
      fact("Tripwire", record.trip_id),
      fact("Record", record.id),
      fact("Labelled", record.label && deserved(record.label)),
      fact("Judged as", record.scores.length > 0 ? record.prefilter : undefined),
      fact("Driven by", (record.firm?.length ? record.firm : record.reasons)?.join(", ")),
      fact(record.observed || record.backtest ? "Claude would get" : "Claude was told", record.emitted),
      fact(
        "Marker",
        record.affirmation && record.affirmation + ((record.marker_check && quoted[record.marker_check]) || ""),
      ),
      fact("Error", [record.error_kind, record.error].filter(Boolean).join(": ")),
    ]),
    ...describeScores(record),
  ];
}

function describeSteps({ next_steps }: Shown): Block[] {
  return next_steps
    ? [{ kind: "list", items: next_steps.map(({ purpose, command }) => ({ text: `${purpose}:`, command })) }]
    : [];
}

function describeScores({ scores }: Explained): Block[] {
  if (scores.length === 0) return [];
  const rows = scores.map(({ signal, value, bars }): Span[] => {
    const met = bars.filter((threshold) => meets(value, threshold));
    const cells = [
      signal,
      formatScore(value),
      bars.map((threshold) => `${threshold.name} ${formatScore(threshold.value)}`).join(", "),
    ];
    return met.length > 0 ? [...cells, met.at(-1)?.name ?? ""].map((cell) => toned("strong", cell)) : [...cells, ""];
  });
  const columns = [{ title: "signal" }, { title: "score", numeric: true }, { title: "thresholds" }, { title: "meets" }];
  return [{ kind: "table", columns, rows }];
}
