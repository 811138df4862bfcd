import type { Report } from "./report.ts";
import type { Tally } from "./tally.ts";

type Limit = Report["format_limits"][number];

const NO_SCORES = "logs no scores, so its records are in no histogram and no replay.";

const LIMITS: Record<string, [Limit["section"], string][]> = {
  jevwire: [
    ["overview", "jevwire logs neither skipped calls nor those made without a key, so its silent share reads low."],
  ],
  "jev-enator": [
    ["overview", "jev-enator logs no model and few sessions, and its times are local: they are read in --tz."],
    ["told", "jev-enator sends no notes and logs no prompts."],
    ["tripwires", "jev-enator has no tripwires. Its denials and asks are derived from its scores at its default bars."],
    ["markers", "jev-enator has no markers."],
  ],
  "jev-usher": [
    ["overview", "jev-usher logs no latency and no recovery reads, so its saving reads high."],
    ["told", "jev-usher logs tokens but no verdicts, so it counts toward spend and savings only."],
    ["replay", `jev-usher ${NO_SCORES}`],
  ],
  marginal: [
    ["told", "Marginal never speaks to Claude and never asks Jev: it counts toward the no-progress figure only."],
    ["replay", `Marginal ${NO_SCORES}`],
  ],
};

export function formatLimits(tallies: readonly Tally[]): Limit[] {
  const present = new Set(tallies.map((tally) => tally.imported_from));
  return Object.entries(LIMITS).flatMap(([format, limits]) =>
    present.has(format) ? limits.map(([section, text]) => ({ section, text })) : [],
  );
}
