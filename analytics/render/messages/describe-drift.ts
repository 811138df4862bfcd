import type { Drift, Flip, Side } from "../../offline/drift/compare-recordings.ts";
import type { SignalDrift } from "../../offline/drift/signal-drift.ts";
import { NOISE } from "../../replay/noise.ts";
import { formatCount, formatNoun, NO_DATA } from "../../report/format.ts";
import { type Block, type Document, type Text, toned } from "../document.ts";
import { aside, countFact, facts, numericColumns, paragraph } from "../facts.ts";
import { describeProvenance } from "./describe-cassette-replay.ts";

export function describeDrift(drift: Drift): Document {
  const { compared, reworded, unmatched, drifted, signals, flips } = drift;
  const isScripted = drift.old.answers.scripted || drift.new.answers.scripted;
  return [
    { kind: "heading", level: 1, text: `Drift over ${formatNoun(compared, "request")}` },
    paragraph(
      drifted.length > 0
        ? toned("bad", `${formatNoun(drifted.length, "signal")} drifted: ${drifted.join(", ")}.`)
        : toned("good", "No signal drifted: what moved is noise."),
      ` ${flips.length > 0 ? formatNoun(flips.length, "decision") : "No decision"} flipped.`,
    ),
    ...facts([
      ["old", describeSide(drift.old)],
      ["new", describeSide(drift.new)],
      countFact("reworded", reworded, " of the requests had their questions put in other words"),
      countFact("left out", unmatched, " of the old requests got no new answer"),
    ]),
    {
      kind: "table",
      columns: [
        { title: "signal" },
        ...numericColumns("pairs", "mean", "largest", `over ${NOISE}`),
        { title: "verdict" },
      ],
      rows: signals.map(describeSignal),
    },
    ...describeFlips(flips),
    aside(`Answers to one and the same request differ by up to about ${NOISE}. Levels are scaled to run from 0 to 1.`),
    ...(isScripted ? [aside("Some of these answers are scripted, so this says nothing about Jev itself.")] : []),
  ];
}

function describeSide({ models, answers }: Side): string {
  return `${models.join(", ")} (${describeProvenance(answers)})`;
}

function describeSignal({ signal, pairs, mean_shift, largest_move, beyond_noise, verdict }: SignalDrift): Text[] {
  return [
    signal,
    formatCount(pairs),
    signed(mean_shift, 3),
    signed(largest_move, 2),
    formatCount(beyond_noise),
    verdict === "noise" ? verdict : toned("bad", verdict),
  ];
}

function signed(value: number, digits: number): string {
  const size = Math.abs(value).toFixed(digits);
  return Number(size) === 0 ? size : `${value < 0 ? "-" : "+"}${size}`;
}

function describeFlips(flips: Flip[]): Block[] {
  if (flips.length === 0) return [];
  const rows = flips.map(({ line, from, to, moved, subject }) => [
    String(line),
    `${from} → ${to}`,
    moved
      ? `${moved.signal} ${moved.from.toFixed(2)} → ${moved.to.toFixed(2)}${moved.beyond_noise ? "" : " (noise)"}`
      : NO_DATA,
    subject,
  ]);
  const columns = [...numericColumns("line"), ...["change", "signal that moved", "event"].map((title) => ({ title }))];
  return [
    { kind: "heading", level: 2, text: "Decisions that flipped" },
    { kind: "table", columns, rows },
  ];
}
