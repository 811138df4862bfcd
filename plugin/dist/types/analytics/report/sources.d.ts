import { type Block } from "../render/document.js";
import type { Grouping } from "./groups.js";
import type { Figures } from "./sections.js";
import type { Standing } from "./standings.js";
export type SourceFigures = Figures & Standing;
type Compared = Figures & {
    [By in Grouping as `by_${By}`]?: Record<string, SourceFigures>;
};
/** Outliers first and then by trip rate, so that among hundreds the ones to look at are on top. Weeks stay in order. */
export declare function rankSources(report: Compared, by?: Grouping): [name: string, figures: SourceFigures][];
export declare function describeGroups(report: Compared, by: Grouping): Block[];
export {};
