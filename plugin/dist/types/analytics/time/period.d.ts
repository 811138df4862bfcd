import { Zone } from "./zone.js";
/** Both ends belong to it. */
export interface Period {
    first?: number;
    last?: number;
}
export declare function periodOf({ since, until }: {
    since?: string;
    until?: string;
}, zone: Zone): Period;
