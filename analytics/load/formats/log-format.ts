import type { Zone } from "../../time/zone.ts";

export type Line = Record<string, unknown>;

/** A sound line that holds no decision. `why` explains a file that holds nothing else. */
export class NoDecision {
  constructor(readonly why: string) {}
}

export interface LogFormat {
  name: string;
  recognises(line: Line): boolean;
  /** The line under our field names; `ts` may be a Date. It changes nothing in `line`, and leaves checking types to its caller. */
  read(line: Line, zone: Zone): Line | NoDecision;
}
