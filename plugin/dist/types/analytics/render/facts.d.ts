import type { Counts, Share } from "../report/counts.js";
import { type Block, type Fact, type Span } from "./document.js";
/** A line of a section, or false where there is no data for it. */
export type OptionalFact = Fact | false;
export declare function facts(rows: OptionalFact[]): Block[];
export declare function factsOr(rows: OptionalFact[], otherwise: string): Block[];
/** A count, then what it counts. */
export declare function countFact(label: string, count: number, meaning?: string): OptionalFact;
export declare function countsFact(label: string, counts: Counts): OptionalFact;
/** A count of `noun`s against its denominator, then its breakdown. */
export declare function shareFact(label: string, share: Share, noun: string, breakdown?: Counts): OptionalFact;
/** A caveat or key, set quieter than the figures. */
export declare function aside(text: string): Block;
export declare function numericColumns(...titles: string[]): {
    title: string;
    numeric: true;
}[];
export declare function paragraph(...text: Span[]): Block;
