import { type NamedPolicy, policyNamed } from "../../hook/checks/definitions.ts";
import { type Block, toned } from "../render/document.ts";
import { aside, numericColumns, paragraph } from "../render/facts.ts";
import { OUTCOMES_OF } from "../replay/outcome.ts";
import { loggedAuto, REPLAYED } from "../replay/policy-settings.ts";
import { AUTOS, type Sweep, sweptValues } from "../replay/sweep.ts";
import { type Counts, countsOf, isTelling } from "./counts.ts";
import { formatCount, formatNoun, formatScore } from "./format.ts";

export interface GateReplayRow {
  auto: number;
  notes: number;
  trips: number;
  silent: number;
  changed: number;
  fragile: number;
}

/** The replay of one other policy, as one setting moves. */
export interface ReplayTable {
  judged: number;
  reproduced: number;
  /** The policy key that `value` sets, or `shift` when it is added to every threshold. */
  setting: string;
  /** Every row's `outcomes` has exactly these keys. */
  outcomes: string[];
  rows: { value: number; outcomes: Record<string, number>; changed: number }[];
}

export interface Replay {
  /** `logged_auto` counts the judged records by the `auto` that they ran at. */
  gate: { judged: number; reproduced: number; logged_auto: Counts; rows: GateReplayRow[] };
  enforce: ReplayTable;
  stop: ReplayTable;
  screen: ReplayTable;
  notice: ReplayTable;
  prompt: ReplayTable;
}

/** @internal */
const OTHER_POLICIES = REPLAYED.filter(({ name }) => name !== "gate");

export function replayOf(sweep: Sweep): Replay {
  const gate = sweep.cohortsOf("gate");
  return {
    gate: {
      ...sweep.reproduction("gate"),
      logged_auto: countsOf(gate.map((cohort) => [String(loggedAuto(cohort)), cohort.count])),
      rows: gateRows(sweep, AUTOS),
    },
    ...Object.fromEntries(OTHER_POLICIES.map((policy) => [policy.name, tableOf(sweep, policy)])),
  } as Replay;
}

/** @internal */
export function gateRows(sweep: Sweep, autos: readonly number[]): GateReplayRow[] {
  return autos.map((auto) => {
    const { outcomes, changed, fragile } = sweep.at("gate", auto);
    return {
      auto,
      notes: outcomes.note ?? 0,
      trips: outcomes.trip ?? 0,
      silent: outcomes.silent ?? 0,
      changed,
      fragile,
    };
  });
}

function tableOf(sweep: Sweep, { name: policy, setting }: NamedPolicy): ReplayTable {
  const rows = sweptValues(policy).map((value) => {
    const { outcomes, changed } = sweep.at(policy, value);
    return { value, outcomes, changed };
  });
  return { ...sweep.reproduction(policy), setting, outcomes: OUTCOMES_OF[policy].names, rows };
}

export function describeReplay({ replay }: { replay: Replay }, { brief }: { brief?: boolean }): Block[] {
  const replayed = (Object.values(replay) as Replay[keyof Replay][]).filter(({ judged }) => judged > 0);
  if (replayed.length === 0) return [paragraph("No record has scores to replay.")];
  const mostChanged = (tables: typeof replayed): number =>
    Math.max(...tables.flatMap(({ rows }) => rows.map(({ changed }) => changed)));
  const hidden = brief
    ? replayed.filter((table) => !isTelling(mostChanged([table]), table.judged) && table.reproduced === table.judged)
    : [];
  const little = mostChanged(hidden) > 0 ? `more than ${formatNoun(mostChanged(hidden), "outcome")}` : "any outcome";
  const summary = `no threshold tried would change ${little}. See --full.`;
  if (hidden.length === replayed.length) return [paragraph(`In each check, ${summary}`)];
  const tables = [
    ...(hidden.includes(replay.gate) ? [] : describeGate(replay.gate)),
    ...OTHER_POLICIES.flatMap((policy) => {
      const table = replay[policy.name as keyof Replay] as ReplayTable;
      return hidden.includes(table) ? [] : describeTable(table, policy);
    }),
    ...(hidden.length > 0 ? [paragraph(`Elsewhere, ${summary}`)] : []),
  ];
  const fragile =
    replay.gate.judged > 0 && !hidden.includes(replay.gate)
      ? " Fragile calls would go another way, before the note limiter, at auto ± 0.05, which is about Jev's own noise."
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
    heading(policyNamed("gate"), judged, reproduced),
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

function describeTable({ judged, reproduced, setting, outcomes, rows }: ReplayTable, policy: NamedPolicy): Block[] {
  if (judged === 0) return [];
  const isShift = setting === "shift";
  const seen = outcomes.filter((outcome) => rows.some((row) => row.outcomes[outcome]));
  return [
    heading(policy, judged, reproduced),
    {
      kind: "table",
      columns: numericColumns(isShift ? "every threshold" : setting, ...seen, "changed"),
      rows: rows.map((row) => [
        `${isShift && row.value > 0 ? "+" : ""}${formatScore(row.value)}`,
        ...seen.map((outcome) => formatCount(row.outcomes[outcome] ?? 0)),
        formatCount(row.changed),
      ]),
    },
  ];
}

function heading({ title, noun }: NamedPolicy, judged: number, reproduced: number): Block {
  const check = `${formatCount(reproduced)} of ${formatNoun(judged, noun)} reproduced as logged`;
  return {
    kind: "heading",
    level: 3,
    text: [`${title} `, toned(reproduced === judged ? "dim" : "warning", `(${check})`)],
  };
}
