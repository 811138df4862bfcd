import type { OptionalFact } from "../render/facts.js";
import { type Share } from "./counts.js";
export interface Spend {
    /** Requests. One record can stand for several. */
    calls: number;
    input_tokens: number;
    cost_usd: number;
}
/** The overview's figures on tokens and money. */
export interface Spending {
    input_tokens: number;
    /** Those of `input_tokens` that another model than Jev took. No log holds its price, so no cost includes them. */
    unpriced_tokens: number;
    cost_usd: number;
    spend_by_check: Record<string, Spend>;
    /** Null when the output filter left no record. The net figures are after recovery reads and Jev's own cost. */
    filter: {
        filtered: Share;
        tokens_offered: number;
        tokens_admitted: number;
        recoveries: number;
        tokens_recovered: number;
        jev_tokens: number;
        net_tokens: number;
        /** The price of Claude's input, per million tokens, that `net_usd` assumes. */
        assumed_usd_per_million: number;
        net_usd: number;
    } | null;
    /** Prompts that got memory or capability hints, and the tokens those added. */
    hints: {
        hinted: Share;
        tokens_added: number;
    };
}
export declare const PAID = "memo IS NULL AND replayed IS NULL";
export declare const SPENDING: {
    input_tokens: import("./survey.js").Figure<number>;
    unpriced_tokens: import("./survey.js").Figure<number>;
    cost_usd: import("./survey.js").Figure<number>;
    spend_by_check: import("./survey.js").Figure<{
        [k: string]: Spend;
    }>;
    filter: import("./survey.js").Figure<{
        filtered: Share;
        tokens_offered: number;
        tokens_admitted: number;
        recoveries: number;
        tokens_recovered: number;
        jev_tokens: number;
        net_tokens: number;
        assumed_usd_per_million: number;
        net_usd: number;
    } | null>;
    hints: import("./survey.js").Figure<{
        hinted: Share;
        tokens_added: number;
    }>;
};
export declare function spendingFacts(spending: Spending): OptionalFact[];
