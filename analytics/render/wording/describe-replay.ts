import type { Replay, ReplayTable } from "../../figures/sections.ts";
import { formatCount, formatNoun, formatScore } from "../../report/format.ts";
import type { Report } from "../../report/report.ts";
import { type Block, toned } from "../document.ts";
import { aside, numericColumns, paragraph } from "../facts.ts";

const OTHER_POLICIES = [
  ["enforce", "Gate in enforce mode", "call"],
  ["stop", "Stop check", "ending"],
  ["screen", "Injection screen", "result"],
  ["notice", "Failure notice", "output"],
  ["prompt", "Prompt kind", "prompt"],
] as const;

export function describeReplay({ replay }: Report): Block[] {
  const tables = [
    ...describeGate(replay.gate),
    ...OTHER_POLICIES.flatMap(([policy, title, noun]) => describeTable(replay[policy], title, noun)),
  ];
  if (tables.length === 0) return [paragraph("No record has scores to replay.")];
  const fragile =
    replay.gate.judged > 0
      ? " Fragile calls would go another way, before the note limiter, at auto ± 0.05, which is Jev's own noise."
      : "";
  return [
    ...tables,
    aside(
      `Changed counts outcomes that differ from the log.${fragile} Rule trips have no scores and are left out. Each trip is counted by itself: ` +
        "under another threshold the agent might have acted differently, and no replay can show that.",
    ),
  ];
}

function describeGate({ judged, reproduced, logged_auto, rows }: Replay["gate"]): Block[] {
  if (judged === 0) return [];
  const logged = Object.entries(logged_auto);
  const inForce = (auto: number): string => {
    const calls = logged.find(([value]) => Number(value) === auto)?.[1];
    if (calls === undefined) return "";
    return logged.length > 1 ? `in force for ${formatNoun(calls, "call")}` : "in force";
  };
  const elsewhere = logged
    .filter(([value]) => !rows.some(({ auto }) => auto === Number(value)))
    .map(([value, calls]) => `${formatNoun(calls, "call")} ran at auto ${value}`);
  return [
    heading("Gate", "call", judged, reproduced),
    {
      kind: "table",
      columns: [...numericColumns("auto", "notes", "trips", "silent", "changed", "fragile"), { title: "" }],
      rows: rows.map(({ auto, notes, trips, silent, changed, fragile }) => {
        const cells = [formatScore(auto), ...[notes, trips, silent, changed, fragile].map(formatCount), inForce(auto)];
        return inForce(auto) ? cells.map((cell) => toned("strong", cell)) : cells;
      }),
    },
    ...(elsewhere.length > 0 ? [paragraph(`${elsewhere.join("; ")}.`)] : []),
  ];
}

function describeTable(
  { judged, reproduced, setting, outcomes, rows }: ReplayTable,
  title: string,
  noun: string,
): Block[] {
  if (judged === 0) return [];
  const isShift = setting === "shift";
  const seen = outcomes.filter((outcome) => rows.some((row) => row.outcomes[outcome]));
  return [
    heading(title, noun, judged, reproduced),
    {
      kind: "table",
      columns: numericColumns(isShift ? "every bar" : setting, ...seen, "changed"),
      rows: rows.map((row) => [
        `${isShift && row.value > 0 ? "+" : ""}${formatScore(row.value)}`,
        ...seen.map((outcome) => formatCount(row.outcomes[outcome] ?? 0)),
        formatCount(row.changed),
      ]),
    },
  ];
}

function heading(title: string, noun: string, judged: number, reproduced: number): Block {
  const check = `${formatCount(reproduced)} of ${formatNoun(judged, noun)} reproduced as logged`;
  return {
    kind: "heading",
    level: 3,
    text: [`${title} `, toned(reproduced === judged ? "dim" : "warning", `(${check})`)],
  };
}
