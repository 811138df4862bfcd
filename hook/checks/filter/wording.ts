import { listed } from "../phrases.ts";
import type { FilteredOutput, Range } from "./filtered-outputs.ts";

const MOST_RANGES = 4;

function lines(ranges: readonly Range[]): string {
  const spans = ranges.slice(0, MOST_RANGES).map(({ from, to }) => (from === to ? `${from}` : `${from}-${to}`));
  return `lines ${listed(ranges.length > MOST_RANGES ? [...spans, "more"] : spans)}`;
}

export function gapMarker(gap: Range): string {
  return `[jev] ${lines([gap])} left out`;
}

export function filteredText({ original, unseen, files }: FilteredOutput): string {
  const guard = files.length > 0 ? " Edits to the file are denied until the rest has been read." : "";
  return `[jev] This result lacks ${lines(unseen)}, which a classifier found unrelated to the request.${guard} The whole result is saved at ${original}`;
}

export function deniedText({ original, unseen }: FilteredOutput): string {
  return `[jev] This edit was stopped: the file was shown without ${lines(unseen)}. It passes after a full Read of the file, which will not be filtered again, or of the saved original at ${original}`;
}
