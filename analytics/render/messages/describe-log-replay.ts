import { REPLAYED_CHECKS } from "../../replay/policy-settings.ts";
import type { Change, LogReplay } from "../../replay/replay-logs.ts";
import { formatCount, formatCounts, formatNoun, formatTime, NO_DATA } from "../../report/format.ts";
import type { Block, Document } from "../document.ts";
import { aside, numericColumns, paragraph } from "../facts.ts";

export function describeLogReplay(replay: LogReplay, zone: string | null): Document {
  const { settings, changed, changes } = replay;
  const tried = Object.entries({ gate: settings.gate, ...settings.bars })
    .filter(([, value]) => value !== undefined)
    .sort();
  const under = tried.length > 0 ? `with ${tried.map((pair) => pair.join("=")).join(", ")}` : "at the logged settings";
  const rows = REPLAYED_CHECKS.map((check) => [check, replay[check]] as const)
    .filter(([, totals]) => totals.judged > 0)
    .map(([check, { judged, changed, ...outcomes }]) => [
      check,
      formatCount(judged),
      formatCount(changed),
      formatCounts(outcomes),
    ]);
  const title: Block = { kind: "heading", level: 1, text: `Replay ${under}` };
  if (rows.length === 0) return [title, paragraph("No record has scores to replay.")];
  const columns = [{ title: "check" }, ...numericColumns("judged", "changed"), { title: "outcomes" }];
  const summary: Document = [title, { kind: "table", columns, rows }];
  if (changed === 0) return [...summary, paragraph("No outcome would change.")];
  return [
    ...summary,
    { kind: "heading", level: 2, text: `${formatNoun(changed, "outcome")} would change, newest first` },
    {
      kind: "table",
      columns: ["when", "source", "change", "subject"].map((name) => ({ title: name })),
      rows: changes.map((change) => describeChange(change, zone)),
    },
    ...(changed > changes.length
      ? [paragraph(`And ${formatCount(changed - changes.length)} more: --all lists them.`)]
      : []),
    aside("Each call is replayed as it was logged. Under other settings the agent might have acted differently."),
  ];
}

function describeChange({ ts, origin, check, tool_name, subject, from, to }: Change, zone: string | null): string[] {
  const what = subject ?? tool_name ?? NO_DATA;
  return [
    ts ? formatTime(ts, zone) : NO_DATA,
    origin,
    `${from} → ${to}`,
    check === "gate" ? what : `${check}: ${what}`,
  ];
}
