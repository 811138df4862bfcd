export declare const OUT_OF_TIME = "The check did not finish within 3500 ms.";
/** The time that all checks of one event share. */
export declare class Deadline {
    #private;
    /** Rejects when the time is up. */
    readonly passed: Promise<never>;
    constructor();
    /** Made on demand: most events ask nothing, and a process pays for loading `AbortController`. */
    get signal(): AbortSignal;
    throwIfPassed(): void;
    cancel(): void;
}
