import type { Block } from "../render/document.js";
export interface Finding {
    id: string;
    level: "warning" | "info";
    text: string;
    /** What to run next. Where `reads_logs` is set, the report's own log arguments belong after it. */
    command: string;
    reads_logs: boolean;
}
/** What a rule has to say, and the words after `jev-report` of the command to run next. */
export type Advice = [text: string, next: string] | undefined | false;
export declare function describeFindings({ findings }: {
    findings: Finding[];
}, { logArguments }: {
    logArguments: string;
}): Block[];
