import type { Zone } from "../../time/zone.js";
export type Line = Record<string, unknown>;
/** A sound line that holds no decision. `why` explains a file that holds nothing else. */
export declare class NoDecision {
    readonly why: string;
    constructor(why: string);
}
export interface LogFormat {
    name: string;
    recognises(line: Line): boolean;
    /** The line under our field names; `ts` may be a Date. It changes nothing in `line`, and leaves checking types to its caller. */
    read(line: Line, zone: Zone): Line | NoDecision;
}
/** A line for a part of the report that a format cannot support. */
export interface FormatLimit {
    section: "overview" | "told" | "tripwires" | "markers" | "signals" | "replay";
    text: string;
}
/** Where a tool's records mean something else than ours. Redacted logs and exports hold them as they are, so it is SQL. */
export interface Quirks {
    /** Names the wording of its questions. The tool's name by default. */
    wording?: string;
    /** True where `latency_ms` is not the time that the model took. */
    otherTiming?: string;
    /** True where `suppressed` names no reason. */
    nothingSuppressed?: string;
    /** True for the calls that it watches for a lack of progress. */
    watched?: string;
    /** True where the subject of a shell call's record is not the command. */
    otherSubject?: string;
}
/** Another tool's format. Its `name` is its records' `imported_from`. */
export interface PeerFormat extends LogFormat {
    /** The names that the tool itself writes, beyond ours. `redact` lets them out. */
    vocabulary: string;
    limits: FormatLimit[];
    quirks: Quirks;
    /** True for a scored record that none of our policies can decide again. */
    decidedOtherwise?(record: {
        check?: string;
        decision?: string;
    }): boolean;
}
