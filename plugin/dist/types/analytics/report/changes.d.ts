import { type Tally } from "./compare-sessions.js";
import { type Share } from "./counts.js";
/** One rate in the report's period, beside that of the period before. */
export interface Change {
    figure: string;
    label: string;
    /** What `of` counts. */
    noun: string;
    now: Share;
    before: Share;
    /** Corrected for the number of figures compared. */
    p_value: number;
    beyond_chance: boolean;
    /** For a change beyond chance: what accounts for most of it, where the logs can say. */
    cause: string | null;
}
export declare const NEEDS_PERIOD = "--compare needs a period that has begun, such as --since 7d.";
export type Tested = Pick<Change, "now" | "before" | "p_value" | "beyond_chance">;
/** Tests several figures at once, each from its sessions in the two periods. */
export declare function testChanges(figures: readonly {
    now: Tally[];
    before: Tally[];
}[]): Tested[];
