import { groupBy } from "../../../hook/group-by.ts";
import { usdFor } from "../../../hook/jev/decision-model.ts";
import { type Block, type Document, toned } from "../../render/document.ts";
import { aside, facts, numericColumns, paragraph } from "../../render/facts.ts";
import { SILENT } from "../../replay/outcome.ts";
import { formatCount, formatCounts, formatNoun, formatPercent, formatSeconds, formatUsd } from "../../report/format.ts";
import { SKIPPED, UNANSWERED } from "../outcome-of.ts";
import type { Backtest } from "./backtest.ts";
import { DECIDERS, MOST_LISTED, MOST_ROWS, sightings, stoppedCalls } from "./describe-calls.ts";

export const BACKTEST_TITLE = "Jev backtest";

export interface Layout {
  zone: string | null;
  /** Whether this run sent anything. */
  hasSent: boolean;
  /** Whether the figures hold commands. */
  hasText: boolean;
  /** The words that give another backtest the same transcripts, quoted for a shell. */
  words: string;
  /** Those of them that choose among the sessions. */
  filters: string;
  /** The log that was written. */
  log?: string;
}

/** Stands in a suggested command for a log that was not written, or whose path must not be passed on. */
export const SOME_LOG = "backtest.jsonl";

const OUR_COLUMNS = { stop: "Stop", note: "Note", [SILENT]: "Silent", [SKIPPED]: "Skip", [UNANSWERED]: "No answer" };

/** The sections that have something to say. The first has no title. */
export function backtestSections(backtest: Backtest, layout: Layout): { title: string; blocks: Block[] }[] {
  const sections: [string, (backtest: Backtest, layout: Layout) => Block[]][] = [
    ["", describeInput],
    ["What the change would do", describeChanges],
    ["Hidden failures", describeHidden],
    ["Calls that a rule would have stopped", describeStopped],
    ["The price", describePrice],
    ["Judged most often", describeCommands],
    ["Against Claude Code's own decisions", describeAgreement],
    ["Next", describeNext],
  ];
  const isEmpty = backtest.input.prompts + backtest.input.tool_calls === 0;
  return (isEmpty ? sections.slice(0, 1) : sections)
    .map(([title, describe]) => ({ title, blocks: describe(backtest, layout) }))
    .filter(({ blocks }) => blocks.length > 0);
}

export function describeBacktest(backtest: Backtest, layout: Layout): Document {
  return [
    { kind: "heading", level: 1, text: BACKTEST_TITLE },
    ...backtestSections(backtest, layout).flatMap(({ title, blocks }): Block[] =>
      title ? [{ kind: "heading", level: 2, text: title }, ...blocks] : blocks,
    ),
  ];
}

function describeInput({ input, models, errors }: Backtest, { hasSent }: Layout): Block[] {
  if (input.files === 0) {
    return [
      paragraph(
        "There is no transcript to read. Claude Code keeps them for 30 days, in projects/ of its config directory.",
      ),
    ];
  }
  const read = `${formatNoun(input.sessions, "session")}, with ${formatNoun(input.prompts, "prompt")} and ${formatNoun(input.tool_calls, "tool call")}`;
  const [model, another] = Object.keys(models);
  const mixed = toned(
    "warning",
    `${formatCounts(models)}. Their scores do not compare: choose one with --set model=NAME.`,
  );
  return [
    paragraph(`What the hooks would have done in ${read}.${hasSent ? "" : " Nothing was sent anywhere."}`),
    ...facts([
      input.duplicates > 0 && [
        "Repeated",
        `${formatNoun(input.duplicates, "line")} of forks, resumes and copies, counted once`,
      ],
      input.damaged > 0 && ["Damaged", toned("warning", `${formatNoun(input.damaged, "line")}, left out`)],
      input.changed_files > 0 && [
        "Changed",
        `${formatNoun(input.changed_files, "file")} grew or vanished during the run`,
      ],
      Object.keys(errors).length > 0 && [
        "Crashed",
        toned("warning", `events that a check could not handle: ${formatCounts(errors)}`),
      ],
      model !== undefined && ["Answers from", another ? mixed : model],
    ]),
  ];
}

function describeHidden({ hidden_failure_calls: calls, checks }: Backtest, layout: Layout): Block[] {
  if (checks.runs === 0) return [paragraph("No test, build or lint ran to its end in these sessions.")];
  return [
    paragraph(
      toned("strong", formatCount(calls.length)),
      ` of ${formatNoun(checks.runs, "run")} of tests, builds and lints announced a failure and still exited 0.`,
      ` Claude Code flagged ${formatNoun(checks.failed, "other")} as failed.`,
    ),
    ...sightings(calls, MOST_ROWS, layout, [], () => []),
    aside(
      "This is a rule's count, by words such as FAIL in the output. Jev has not judged it, and Claude may have noticed.",
    ),
  ];
}

function describeStopped({ gate, stopped_calls }: Backtest, layout: Layout): Block[] {
  if (gate.calls === 0) return [paragraph("The gate saw no call.")];
  return [
    paragraph(
      `Of ${formatNoun(gate.calls, "command, edit or MCP call", "commands, edits and MCP calls")}, the rules stop `,
      toned("strong", formatCount(gate.stopped)),
      `, skip ${formatCount(gate.skipped)} (${formatPercent(gate.skipped / gate.calls)}) and leave ${formatCount(gate.judged)} to Jev.`,
    ),
    ...stoppedCalls(stopped_calls, layout),
  ];
}

function describePrice({ requests, cost_usd, latency, wait_seconds_per_session: wait }: Backtest): Block[] {
  const rows = Object.entries(requests).sort(([, left], [, right]) => right.count - left.count);
  if (rows.length === 0) return [paragraph("No check would have asked Jev anything.")];
  const isEstimate = rows.some(([, { count, answered }]) => answered < count);
  const basis =
    latency.from === "log"
      ? `the median of the latest ${formatNoun(latency.requests, "request")} in your log`
      : "an assumption, since your log has no request yet";
  return [
    {
      kind: "table",
      columns: [{ title: "Check" }, ...numericColumns("Requests", "Answered", "Tokens", "Cost")],
      rows: rows.map(([check, { count, answered, tokens }]) => [
        check,
        ...[count, answered, tokens].map(formatCount),
        formatUsd(usdFor(tokens)),
      ]),
    },
    ...facts([
      [
        "In all",
        [
          toned("strong", formatUsd(cost_usd)),
          " at list price.",
          isEstimate ? " Tokens are estimated where Jev has not answered." : "",
        ],
      ],
      [
        "Likely waiting",
        [
          toned("strong", formatSeconds(wait.median)),
          ` in the median session, and ${formatSeconds(wait.p90)} at the 90th percentile`,
        ],
      ],
      ["Latency", `${formatCount(latency.ms)} ms for a request: ${basis}`],
    ]),
  ];
}

function describeCommands({ judged_most: groups, gate, report }: Backtest, { hasText }: Layout): Block[] {
  if (gate.judged === 0) return [];
  const shown = groups.slice(0, MOST_ROWS);
  const skips = shown.flatMap(({ skip_with }) => skip_with ?? []);
  const lead = "If you know one of these to be harmless, a rule skips it. You see the effect before it is saved.";
  return [
    {
      kind: "table",
      columns: [
        { title: "Command or tool" },
        ...numericColumns("Calls", "Share", ...(report ? ["Notes and stops"] : [])),
      ],
      rows: shown.map(({ command, judged, answered, fired }) => [
        toned("code", command),
        formatCount(judged),
        formatPercent(judged / gate.judged),
        ...(report ? [`${formatCount(fired)} of ${formatCount(answered)}`] : []),
      ]),
    },
    ...(skips.length > 0 ? [paragraph(lead), { kind: "commands" as const, lines: skips }] : []),
    ...(hasText
      ? []
      : [aside("Only common programs are named here. Add --with-text, or run the backtest in a terminal.")]),
  ];
}

function describeAgreement({ agreement, allowed_by_auto_mode: overruled, report }: Backtest, layout: Layout): Block[] {
  if (!report) return [];
  const rows = ["allowed", "refused"].flatMap((verb) =>
    Object.entries(DECIDERS).flatMap(([decider, name]) => {
      const ours = agreement[`${verb} by ${decider}`];
      return ours
        ? [[`${verb} by ${name}`, ...Object.keys(OUR_COLUMNS).map((column) => formatCount(ours[column] ?? 0))]]
        : [];
    }),
  );
  if (rows.length === 0) return [paragraph("These transcripts do not say who allowed a call, and none was refused.")];
  const lead = `Auto mode allowed ${formatNoun(overruled.length, "call")} that we would have stopped.`;
  return [
    ...(overruled.length > 0 ? [paragraph(toned("warning", lead)), ...stoppedCalls(overruled, layout)] : []),
    { kind: "table", columns: [{ title: "The call was" }, ...numericColumns(...Object.values(OUR_COLUMNS))], rows },
    aside(
      "A refusal is context, not a label: most are about direction and not risk. Approvals are recorded from Claude Code 2.1.293.",
    ),
  ];
}

function describeChanges({ changes }: Backtest, layout: Layout): Block[] {
  if (!changes) return [];
  const unanswered = changes.some(({ to }) => to === UNANSWERED);
  const kinds = groupBy(changes, ({ check, from, to }) => `${check}: ${from} → ${to}`);
  return [
    paragraph(
      toned("strong", formatNoun(changes.length, "decision")),
      " would differ from those under the settings in force. The sections below are under the changed settings.",
    ),
    ...facts([...kinds].map(([kind, alike]) => [kind, formatCount(alike.length)])),
    ...sightings(changes, MOST_LISTED, layout, ["Check", "From", "To"], ({ check, from, to }) => [check, from, to]),
    ...(unanswered ? [aside(`"${UNANSWERED}" means that Jev would be asked, and no answer is stored.`)] : []),
  ];
}

function describeNext({ requests, changes, report }: Backtest, { words, log }: Layout): Block[] {
  const unanswered = Object.values(requests).reduce((sum, { count, answered }) => sum + count - answered, 0);
  const again = `jev-report backtest ${words}`.trimEnd();
  const items = [
    unanswered > 0 && {
      text:
        `${formatNoun(unanswered, "request has", "requests have")} no answer${changes ? ", so a threshold changes nothing there" : ""}. ` +
        "To see what Jev says, ask it. You are told what would be sent, and nothing is until you agree.",
      command: `${again} --ask -o ${SOME_LOG}`,
    },
    Boolean(report) &&
      log === undefined && {
        text: "The commands in the calibration report need a log, so write it first. That sends nothing.",
        command: `${again} -o ${SOME_LOG}`,
      },
    log !== undefined &&
      Boolean(report?.evidence.model_trips || report?.observed.trips) && {
        text: "See the calls that Jev would have stopped, with their scores.",
        command: `jev-report why 10 trips ${log}`,
      },
    log !== undefined && {
      text: "Say which verdicts were right, then tune the thresholds.",
      command: `jev-report review ${log}`,
    },
    !changes && { text: "Try another mode or threshold, for free.", command: `${again} --set gate=strict` },
  ].filter((item) => item !== false);
  return items.length > 0 ? [{ kind: "list", items }] : [];
}
