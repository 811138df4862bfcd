/**
 * What a command has to say, apart from how it looks. Every drawer shows each string here as plain text, so logged
 * text goes in as it is.
 */
export type Document = Block[];
export type Tone = "strong" | "dim" | "code" | "good" | "warning" | "bad";
export type Span = string | {
    text: string;
    tone: Tone;
};
export type Text = Span | Span[];
export type Block = 
/** Level 1 is the title. In a terminal, the block after a lower heading follows without a gap. */
{
    kind: "heading";
    level: 1 | 2 | 3;
    text: Text;
} | {
    kind: "paragraph";
    text: Text;
}
/** Lines to paste into a shell. They are never wrapped. */
 | {
    kind: "commands";
    lines: string[];
} | {
    kind: "facts";
    rows: Fact[];
} | {
    kind: "list";
    items: ListItem[];
} | Table | {
    kind: "histograms";
    charts: HistogramChart[];
};
export type Fact = [label: string, value: Text];
export interface ListItem {
    text: Text;
    warning?: boolean;
    /** What to run next. */
    command?: string;
}
export interface Table {
    kind: "table";
    /** A numeric column is set flush right and never wrapped. */
    columns: {
        title: string;
        numeric?: boolean;
    }[];
    rows: Text[][];
}
export interface HistogramChart {
    title: string;
    /** The bins divide 0 to `top` equally. */
    top: number;
    series: {
        name: string;
        tone: Tone;
        bins: number[];
    }[];
    marks: {
        label: string;
        value: number;
    }[];
}
export declare function toned(tone: Tone, text: string): Span;
export declare function spansOf(text: Text): {
    text: string;
    tone?: Tone;
}[];
