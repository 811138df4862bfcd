import { type GateSignal } from "../../hook/checks/gate/names.js";
import type { Block } from "../render/document.js";
import type { Figure } from "./survey.js";
export interface Histogram {
    note: number[];
    trip: number[];
    silent: number[];
}
/** A histogram's bins divide 0 to `top` equally. Its thresholds are those that most of its records were decided by. */
export interface SignalScale {
    top: number;
    bars: {
        name: string;
        value: number;
    }[];
}
export interface SignalFigures {
    signals: Record<GateSignal, Histogram>;
    signal_scales: Record<GateSignal, SignalScale>;
}
export declare const HISTOGRAMS: Figure<Record<GateSignal, Histogram>>;
export declare function describeSignals({ signals, signal_scales }: SignalFigures, { brief }: {
    brief?: boolean;
}): Block[];
