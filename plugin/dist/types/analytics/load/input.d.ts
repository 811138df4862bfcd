export interface InputFile {
    path: string;
    /** `jev`, `jevwire`, `jev-enator`, `jev-usher`, `marginal`, `parquet`, `mixed` or `empty`. */
    format: string;
    source: string;
    /** What this file adds to `input.records`. */
    records: number;
    damaged: number;
    /** The first damaged lines. A reason never quotes the line. */
    damage: {
        line: number;
        reason: string;
    }[];
    /** Sound lines that hold no decision, such as a ledger's bookkeeping. */
    ignored: number;
}
export interface Input {
    records: number;
    duplicates: number;
    damaged: number;
    filtered: number;
    ignored: number;
    /** Present when the logs hold a backtest's records. Beside live ones they are left out, unless asked for. */
    backtest?: {
        counted: number;
        left_out: number;
    };
    files: InputFile[];
}
