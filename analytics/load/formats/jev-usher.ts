import { isObject } from "../../../hook/json.ts";
import { wrongType } from "../damage.ts";
import type { Line, PeerFormat } from "./log-format.ts";

/** Its `gate` lens picks skills. Like `memory`, it only adds context, so it is never counted as a saving. */
const CHECK_BY_LENS = new Map<unknown, string>([
  ["hook-filter", "filter"],
  ["tool-result", "filter"],
  ["compaction", "filter"],
  ["hook-context", "context"],
  ["memory", "context"],
  ["gate", "context"],
  ["hook-screen", "screen"],
]);

const YEAR_10000_MS = Date.UTC(10_000, 0);

export const jevUsher: PeerFormat = {
  name: "jev-usher",
  vocabulary: "unrecorded",
  limits: [
    { section: "overview", text: "jev-usher logs no latency and no recovery reads, so its saving reads high." },
    { section: "told", text: "jev-usher logs tokens but no verdicts, so it counts toward spend and savings only." },
    { section: "replay", text: "jev-usher logs no scores, so its records are in no histogram and no replay." },
  ],
  quirks: {},
  recognises: (line) => line.lens !== undefined,
  read(line) {
    const { lens, at, offered, admitted } = line;
    const usage = line.jevUsage ?? {};
    if (!isObject(usage)) throw wrongType("jevUsage", "an object");
    if (typeof at !== "number" || !(at >= 0 && at < YEAR_10000_MS)) throw wrongType("at", "a time in milliseconds");
    const check = CHECK_BY_LENS.get(lens) ?? lens;
    return {
      imported_from: "jev-usher",
      ts: new Date(at),
      session_id: line.session_id,
      event: line.event,
      check,
      decision: decisionOf(check, line),
      input_tokens: usage.input_tokens,
      tokens_offered: offered,
      tokens_admitted: admitted,
    };
  },
};

function decisionOf(check: unknown, { offered, admitted, filterUnavailable }: Line): string {
  if (filterUnavailable) return "error";
  if (check === "filter") return Number(admitted) < Number(offered) ? "filtered" : "unfiltered";
  if (check === "context") return Number(admitted) > 0 ? "hinted" : "no-hint";
  return "unrecorded";
}
