/** The embedded DuckDB of one run. Each statement gets a connection of its own, so that several can run at once. */
export declare class Database {
    private readonly spillDirectory;
    /** Hears of a failed statement, and may throw an error that says more. */
    diagnose: () => Promise<void>;
    private readonly running;
    private isClosing;
    private constructor();
    /** Each thread sets up every step of a query anew, which for a small input is most of the work. */
    static open(isSmall: boolean): Promise<Database>;
    /** The same database, for the statements of `diagnose` itself. */
    undiagnosed(): Database;
    private connected;
    /** Gives the number of rows that the last statement wrote. */
    run(sql: string): Promise<number>;
    /** A small result as JSON has it: every number is a `number`, a struct or a map is an object, and NULL is null. */
    rows<Row>(query: string): Promise<Row[]>;
    /** The first column of a small result. */
    values<Value>(query: string): Promise<Value[]>;
    /** Writes a query's rows to a file, and gives their number. */
    copy(query: string, path: string, options: string): Promise<number>;
    /** Hands over the rows of a query whose columns are all DOUBLE and never NULL, a group at a time. */
    streamNumbers(query: string, use: (columns: Float64Array[]) => void): Promise<void>;
    /** A streamed result ends without a word where it fails, so its reader must check that all of it came. */
    requireWhole(isWhole: boolean): Promise<void>;
    /** When one statement fails, others may still be running, and closing under them would crash the process. */
    close(): Promise<void>;
}
