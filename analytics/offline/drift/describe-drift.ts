import { type Block, type Document, type Text, toned } from "../../render/document.ts";
import { aside, countFact, facts, numericColumns, paragraph } from "../../render/facts.ts";
import { formatCount, formatNoun, NO_DATA } from "../../report/format.ts";
import { describeProvenance } from "../cassettes/provenance.ts";
import type { Drift, Side } from "./compare-recordings.ts";
import type { Flip } from "./flips.ts";
import { noiseAround } from "./noise.ts";
import type { SignalDrift } from "./signal-drift.ts";

export function describeDrift(drift: Drift): Document {
  const { compared, reworded, unmatched, drifted, signals, flips, flips_beyond_noise } = drift;
  const isScripted = drift.old.answers.scripted || drift.new.answers.scripted;
  return [
    { kind: "heading", level: 1, text: `Drift over ${formatNoun(compared, "request")}` },
    paragraph(
      drifted.length > 0
        ? toned("bad", `${formatNoun(drifted.length, "signal")} drifted: ${drifted.join(", ")}.`)
        : toned("good", "No signal drifted."),
      ` ${flips.length > 0 ? formatNoun(flips.length, "decision") : "No decision"} flipped`,
      flips_beyond_noise > 0
        ? toned("bad", `, ${formatCount(flips_beyond_noise)} beyond the noise.`)
        : `${flips.length > 0 ? " within the noise" : ""}.`,
    ),
    ...facts([
      ["old", describeSide(drift.old)],
      ["new", describeSide(drift.new)],
      countFact("reworded", reworded, " of the requests had their questions put in other words"),
      countFact("left out", unmatched, " of the old requests got no new answer"),
    ]),
    {
      kind: "table",
      columns: [{ title: "signal" }, ...numericColumns("pairs", "mean", "largest", "leaps"), { title: "verdict" }],
      rows: signals.map(describeSignal),
    },
    ...describeFlips(flips),
    aside(
      `Asked again, Jev mostly turns ${[0.5, 0.95].map(describeNoise).join(", and ")}. ` +
        "A leap is one score's move far past that. Levels are scaled to run from 0 to 1.",
    ),
    ...(isScripted ? [aside("Some of these answers are scripted, so this says nothing about Jev itself.")] : []),
  ];
}

function describeNoise(score: number): string {
  return `${score} into ${noiseAround(score).join(" to ")}`;
}

function describeSide({ models, answers }: Side): string {
  return `${models.join(", ")} (${describeProvenance(answers)})`;
}

function describeSignal(drift: SignalDrift): Text[] {
  const { signal, pairs, mean_shift, largest_move, beyond_noise, verdict, shifted } = drift;
  const where =
    shifted && shifted.pairs < pairs
      ? ` by ${signed(shifted.mean_shift, 2)} in ${formatNoun(shifted.pairs, "score")} from ${shifted.from} to ${shifted.to}`
      : "";
  return [
    signal,
    formatCount(pairs),
    signed(mean_shift, 3),
    signed(largest_move, 2),
    formatCount(beyond_noise),
    verdict === "noise" ? verdict : toned("bad", verdict + where),
  ];
}

function signed(value: number, digits: number): string {
  const size = Math.abs(value).toFixed(digits);
  return Number(size) === 0 ? size : `${value < 0 ? "-" : "+"}${size}`;
}

function describeFlips(flips: Flip[]): Block[] {
  if (flips.length === 0) return [];
  const rows = flips.map(({ line, from, to, moved, unanswered, subject }) => [
    String(line),
    `${from} → ${to}`,
    unanswered
      ? "no new answer"
      : moved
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
