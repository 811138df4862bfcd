/** What one source's hooks last ran with. */
export interface Setup {
    /** The gate's. Null when it judged no call. */
    mode: string | null;
    observe: boolean;
    /** Whether its latest call that needed a judgment found no key. */
    no_key: boolean;
    /** Those of the checks that judged something. */
    thresholds: Record<string, number>;
    /** Null for release 0.1, which did not log it. */
    release: string | null;
    last_seen: string | null;
    off_policy: Departure[];
}
export interface Departure {
    /** A key of the policy file. */
    setting: string;
    value: string | number;
    team: string | number;
}
/** The part of a policy file that a log can be held against. */
export interface TeamPolicy {
    gate?: string;
    bars: Record<string, number | undefined>;
}
/** The team's value of a setting is that of `policy`, or else the one that more than half of the sources have. */
export declare function departures(team: readonly Setup[], policy?: TeamPolicy): (setup: Setup) => Departure[];
/** The sources whose version is older than another's. Builds of one version have no order. */
export declare function behind(setups: Record<string, Setup>): {
    newest: string | undefined;
    sources: string[];
};
