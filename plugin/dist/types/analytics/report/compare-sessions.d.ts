/** How often something happened in a session, and how much occasion there was for it, such as the session's calls. */
export interface Tally {
    count: number;
    exposure: number;
}
export interface Comparison {
    /** The chance that, were all groups alike, any of them would stand this far above the rest. */
    pValue: number;
    /** The count that the other groups' rate would give this one. Null when either side had no exposure. */
    expected: number | null;
}
/** A p-value up to this is beyond chance. Divide it among several figures that are compared at once. */
export declare const FALSE_ALARM_RATE = 0.05;
/**
 * Asks of each group whether its rate is higher than that of the others, with the session as the unit. For two groups,
 * such as two periods, that is the two-sided test of a change. A group needs events in three sessions to stand out.
 */
export declare function compareSessions(groups: readonly Tally[][]): Comparison[];
/** The variance of the sessions' own rates over the square of their mean: 0 when events come one by one. */
export declare const clusteringOf: (sessions: readonly Tally[]) => number;
