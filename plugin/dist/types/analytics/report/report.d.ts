import type { FormatLimit } from "../load/formats/log-format.js";
import type { Input } from "../load/input.js";
import type { Change } from "./changes.js";
import type { Finding } from "./finding.js";
import type { PageFigures } from "./page-figures.js";
import type { Figures } from "./sections.js";
import type { SourceFigures } from "./sources.js";
import type { Setup } from "./team-policy.js";
import type { JudgedMost } from "./worth.js";
/** The figures of the period of equal length before the report's. Both ends belong to it. */
export interface Previous extends Figures {
    period: {
        from: string;
        to: string;
    };
    records: number;
}
export interface Report extends Figures {
    schema: 1;
    /** True for the demo team, whose logs are generated. */
    synthetic: boolean;
    /** The zone in which dates were read and should be shown. Null is this machine's. */
    time_zone: string | null;
    input: Input;
    findings: Finding[];
    format_limits: FormatLimit[];
    /** Null unless the report was asked to hold text. */
    judged_most: JudgedMost | null;
    /** By source. Empty for a lone source, unless the report is by source. */
    setups: Record<string, Setup>;
    by_source?: Record<string, SourceFigures>;
    by_project?: Record<string, SourceFigures>;
    /** A week is named by its Monday, in the report's zone. */
    by_week?: Record<string, SourceFigures>;
    by_model?: Record<string, SourceFigures>;
    previous?: Previous;
    changes?: Change[];
    page?: PageFigures;
}
