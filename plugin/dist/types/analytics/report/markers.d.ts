import type { Block } from "../render/document.js";
export interface Markers {
    unmatched: number;
    short: number;
    affirm_unmatched: number;
    unquoted: number;
}
export declare const MARKERS: import("./survey.js").Figure<Markers>;
export declare function describeMarkers({ markers }: {
    markers: Markers;
}): Block[];
