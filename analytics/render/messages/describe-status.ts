import type { Installation, Status } from "../../explain/status.ts";
import { formatCount, formatCounts, formatNoun, formatTime, formatUsd } from "../../report/format.ts";
import { type Block, type Document, type Fact, toned } from "../document.ts";
import { factsOr, type OptionalFact, paragraph } from "../facts.ts";

export function describeStatus(status: Status, zone: string | null): Document {
  const { installations, last_run, latency_ms, last_error } = status;
  const when = (time: string | undefined): string => (time ? formatTime(time, zone) : "at an unknown time");
  const activity: OptionalFact[] = [
    ...Object.entries(status.decisions).map(([check, counts]): Fact => [check, formatCounts(counts, Infinity)]),
    latency_ms.n > 0 && [
      "Latency",
      `${latency_ms.p50} ms median, ${latency_ms.p95} ms at p95, over ${formatNoun(latency_ms.n, "call")}`,
    ],
    status.input_tokens > 0 && ["Cost", `${formatUsd(status.cost_usd)} for ${formatCount(status.input_tokens)} tokens`],
    last_error !== null && [
      "Last error",
      `${when(last_error.ts)}, ${[last_error.check, last_error.error_kind, last_error.error].filter(Boolean).join(": ")}`,
    ],
  ];
  return [
    { kind: "heading", level: 1, text: "Jev status" },
    paragraph(
      last_run ? `A hook last ran ${when(last_run)}.` : "No hook has logged anything yet. `jev doctor` can tell why.",
    ),
    ...installations.flatMap(describeInstallation),
    { kind: "heading", level: 2, text: status.period },
    ...factsOr(activity, "No decisions."),
  ];
}

function describeInstallation({ directory, session_off, options, bars, problems }: Installation): Block[] {
  const rows = [
    ...options.map(({ name, value, from }) => [String(name), String(value), String(from)]),
    ...Object.entries(bars).map(([name, value]) => [name, String(value), "policy file"]),
  ];
  return [
    { kind: "heading", level: 2, text: "Settings in force" },
    paragraph(toned("dim", directory)),
    ...(session_off ? [paragraph(toned("warning", "The hooks are off in this session. /jev:on turns them on."))] : []),
    { kind: "table", columns: [{ title: "option" }, { title: "value" }, { title: "from" }], rows },
    { kind: "list", items: problems.map((text) => ({ text: String(text), warning: true })) },
  ];
}
