import { clip } from "../../../hook/redact/clip.ts";
import { type Block, type Text, toned } from "../../render/document.ts";
import { aside } from "../../render/facts.ts";
import { formatCount, formatTime } from "../../report/format.ts";
import type { Decider, Fate } from "../../transcripts/tool-result.ts";
import type { Sighting, StoppedCall } from "./tally.ts";

interface Clock {
  zone: string | null;
}

export const MOST_ROWS = 10;
export const MOST_LISTED = 25;
const SUBJECT_LENGTH = 140;

export const DECIDERS: Record<Decider, string> = {
  "auto-mode": "auto mode",
  person: "you",
  rule: "a permission rule",
  hook: "a hook",
  "claude-code": "Claude Code",
};

const FATES: Record<Fate, string> = {
  ran: "it ran",
  failed: "it ran and failed",
  interrupted: "it was interrupted",
  refused: "refused",
  "never offered": "it was cancelled",
  unknown: "no result is recorded",
};

/** The latest of some calls, as a table. */
export function sightings<Item extends Sighting>(
  items: Item[],
  most: number,
  { zone }: Clock,
  titles: string[],
  cells: (item: Item) => Text[],
): Block[] {
  if (items.length === 0) return [];
  const rows = items.slice(0, most).map((item) => {
    const subject = item.subject?.replace(/\s+/g, " ");
    const call = subject === undefined ? (item.tool_name ?? "an ending") : toned("code", clip(subject, SUBJECT_LENGTH));
    return [formatTime(item.ts, zone), item.project, ...cells(item), call];
  });
  const columns = ["When", "Project", ...titles, "Call"].map((title) => ({ title }));
  const rest =
    items.length > most ? [aside(`These are the latest ${most}. --json lists all ${formatCount(items.length)}.`)] : [];
  return [{ kind: "table", columns, rows }, ...rest];
}

export function stoppedCalls(calls: StoppedCall[], layout: Clock): Block[] {
  return sightings(calls, MOST_LISTED, layout, ["Rule", "What happened"], ({ rule, fate, decided_by }) => [
    rule,
    fate === "refused" ? `${DECIDERS[decided_by ?? "claude-code"]} refused it` : FATES[fate],
  ]);
}
