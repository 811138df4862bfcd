export declare const GROUPINGS: readonly ["source", "project", "week", "model"];
export type Grouping = (typeof GROUPINGS)[number];
/** The groupings that a user named, as a list, with commas, or by the older `bySource`. */
export declare function groupingsOf({ by, bySource, }: {
    by?: string | readonly string[];
    bySource?: boolean;
}): Grouping[];
