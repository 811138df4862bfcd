/** One decision as the page lists it. Its subject is private text. */
export interface ListedCall {
    id: string;
    /** To the minute, in the report's zone. */
    time: string | null;
    source: string;
    tool: string | null;
    subject: string | null;
}
