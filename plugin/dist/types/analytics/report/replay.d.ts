import { type Block } from "../render/document.js";
import { type Sweep } from "../replay/sweep.js";
import { type Counts } from "./counts.js";
export interface GateReplayRow {
    auto: number;
    notes: number;
    trips: number;
    silent: number;
    changed: number;
    fragile: number;
}
/** The replay of one other policy, as one setting moves. */
export interface ReplayTable {
    judged: number;
    reproduced: number;
    /** The policy key that `value` sets, or `shift` when it is added to every threshold. */
    setting: string;
    /** Every row's `outcomes` has exactly these keys. */
    outcomes: string[];
    rows: {
        value: number;
        outcomes: Record<string, number>;
        changed: number;
    }[];
}
export interface Replay {
    /** `logged_auto` counts the judged records by the `auto` that they ran at. */
    gate: {
        judged: number;
        reproduced: number;
        logged_auto: Counts;
        rows: GateReplayRow[];
    };
    enforce: ReplayTable;
    stop: ReplayTable;
    screen: ReplayTable;
    notice: ReplayTable;
    prompt: ReplayTable;
}
export declare function replayOf(sweep: Sweep): Replay;
export declare function describeReplay({ replay }: {
    replay: Replay;
}, { brief }: {
    brief?: boolean;
}): Block[];
