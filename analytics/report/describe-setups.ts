import { DEFAULT_THRESHOLDS } from "../../hook/checks/thresholds.ts";
import { type Block, toned } from "../render/document.ts";
import { aside } from "../render/facts.ts";
import { formatTime, NO_DATA } from "./format.ts";
import type { Report } from "./report.ts";
import type { Setup } from "./team-policy.ts";

const DEFAULTS: Record<string, number> = DEFAULT_THRESHOLDS;

export function describeSetups({ setups, by_source, time_zone }: Report): Block[] {
  const isAmiss = ({ mode, off_policy }: Setup): number => Number(mode === "off" || off_policy.length > 0);
  const sources = Object.entries(setups).sort(([, left], [, right]) => isAmiss(right) - isAmiss(left));
  if (!by_source || sources.length === 0) return [];
  return [
    {
      kind: "table",
      columns: ["source", "gate", "thresholds", "release", "last seen"].map((title) => ({ title })),
      rows: sources.map(([name, setup]) => [
        isAmiss(setup) ? toned("warning", name) : name,
        [withTeam(setup, "gate", setup.mode ?? NO_DATA), setup.observe && "observe", setup.no_key && "no key"]
          .filter(Boolean)
          .join(", "),
        describeThresholds(setup),
        setup.release?.split("+")[0] ?? "not logged",
        setup.last_seen === null ? NO_DATA : formatTime(setup.last_seen, time_zone).slice(0, -6),
      ]),
    },
    aside("These are each source's latest settings. A threshold is listed unless it is the default and the team's."),
  ];
}

function describeThresholds(setup: Setup): string {
  const all = Object.entries(setup.thresholds);
  const shown = all.filter(
    ([name, value]) => value !== DEFAULTS[name] || setup.off_policy.some(({ setting }) => setting === name),
  );
  const words = shown.map(([name, value]) => withTeam(setup, name, `${name} ${value}`));
  return words.join(", ") || (all.length > 0 ? "defaults" : NO_DATA);
}

function withTeam({ off_policy }: Setup, name: string, text: string): string {
  const departure = off_policy.find(({ setting }) => setting === name);
  return departure ? `${text} (team: ${departure.team})` : text;
}
