import { type Block } from "../render/document.js";
import type { Table } from "../table/table.js";
import { type Estimate, type Share } from "./counts.js";
import type { Figure } from "./survey.js";
import type { Tripwires } from "./tripwires.js";
/** How one check's logged decisions fare against the user's labels. */
export interface LabelFigures {
    check: string;
    labelled: number;
    precision: Estimate | null;
    recall: Estimate | null;
    brier: number | null;
    auc: number | null;
}
export interface Labelled {
    checks: LabelFigures[];
    /** The check that is nearest to having enough labels for `tune`, and how many it lacks. */
    lacking?: {
        check: string;
        labels: number;
    };
}
export interface Evidence {
    labelled: number;
    labels: LabelFigures[];
    /** These two add up to `tripwires.stopped`. */
    rule_trips: number;
    model_trips: number;
    /** Of the tripwires that the model opened. A denial or an ask cannot be re-issued. */
    model_trips_not_reissued: Share;
    /** Re-issues whose reason repeats the user's words, of those whose reason was checked. */
    reissues_quoting_user: Share;
    /** The latest re-issues and affirmations. Private text: empty unless the report was asked to hold text. */
    reissue_reasons: {
        ts: string | null;
        subject: string | null;
        reason: string;
        quotes_user: boolean | null;
    }[];
    notes: number;
}
export declare function evidence(labels: Figure<LabelFigures[]>): Figure<Evidence>;
/** The agent's latest reasons, in its own words: private text. */
export declare function reissueReasons(table: Table): Promise<Evidence["reissue_reasons"]>;
interface Described {
    evidence: Evidence;
    tripwires: Tripwires;
    time_zone: string | null;
    synthetic: boolean;
}
export declare function describeEvidence({ evidence, tripwires, time_zone, synthetic }: Described): Block[];
export {};
