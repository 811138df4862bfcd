import { type DuckDBConnection, DuckDBInstance } from "@duckdb/node-api";
import bindings from "@duckdb/node-bindings";
import { createSpillDirectory, removeSpillDirectory } from "./spill-directory.ts";
import { quoteText } from "./sql-text.ts";

const SETTINGS = {
  // Past this DuckDB spills to disk. With what the parsers and allocators reserve, the process fits a 2 GB cap.
  memory_limit: "700MB",
  autoinstall_known_extensions: "false",
  autoload_known_extensions: "false",
  // Joins then run as they are written, with the records on the left, which keeps those in the order of the input.
  disabled_optimizers: "join_order,build_side_probe_side",
  // DuckDB 2.0 gathers small chunks after a join, and on large logs that now and then fails an assertion of its own.
  enable_caching_operators: "false",
};

/** The embedded DuckDB of one run. Each statement gets a connection of its own, so that several can run at once. */
export class Database {
  /** Hears of a failed statement, and may throw an error that says more. */
  diagnose: () => Promise<void> = async () => {};
  /** @internal It stays out of the library's types, whose users do not have DuckDB's. */
  readonly instance: DuckDBInstance;
  private readonly running = new Set<Promise<unknown>>();
  private isClosing = false;

  private constructor(
    instance: DuckDBInstance,
    private readonly spillDirectory: string,
  ) {
    this.instance = instance;
  }

  /** Each thread sets up every step of a query anew, which for a small input is most of the work. */
  static async open(isSmall: boolean): Promise<Database> {
    const temp_directory = createSpillDirectory();
    const settings = { ...SETTINGS, ...(isSmall && { threads: "1" }), temp_directory };
    return new Database(await DuckDBInstance.create(":memory:", settings), temp_directory);
  }

  /** The same database, for the statements of `diagnose` itself. */
  undiagnosed(): Database {
    return new Database(this.instance, this.spillDirectory);
  }

  private connected<Result>(use: (connection: DuckDBConnection) => Promise<Result>): Promise<Result> {
    if (this.isClosing) return Promise.reject(new Error("The database is closed."));
    const statement = this.instance
      .connect()
      .then((connection) => use(connection).finally(() => connection.closeSync()));
    this.running.add(statement);
    return statement
      .finally(() => this.running.delete(statement))
      .catch(async (error) => {
        await this.diagnose();
        throw error;
      });
  }

  /** Gives the number of rows that the last statement wrote. */
  run(sql: string): Promise<number> {
    return this.connected(async (connection) => Number((await connection.runAndReadAll(sql)).getRows()[0]?.[0]));
  }

  /** A small result as JSON has it: every number is a `number`, a struct or a map is an object, and NULL is null. */
  rows<Row>(query: string): Promise<Row[]> {
    return this.connected(async (connection) => {
      const result = await connection.runAndReadAll(`SELECT to_json(result) FROM (${query}) AS result`);
      return result.getRows().map(([json]) => JSON.parse(json as string));
    });
  }

  /** The first column of a small result. */
  async values<Value>(query: string): Promise<Value[]> {
    return (await this.rows<object>(query)).map((row) => Object.values(row)[0]);
  }

  /** Writes a query's rows to a file, and gives their number. */
  copy(query: string, path: string, options: string): Promise<number> {
    return this.run(`COPY (${query}) TO ${quoteText(path)} (${options})`);
  }

  /** Hands over the rows of a query whose columns are all DOUBLE and never NULL, a group at a time. */
  streamNumbers(query: string, use: (columns: Float64Array[]) => void): Promise<void> {
    return this.connected(async (connection) => {
      const result = await connection.stream(query);
      let next = result.fetchChunk();
      for (let group = await next; group?.rowCount; group = await next) {
        next = result.fetchChunk();
        const { chunk, rowCount, columnCount } = group;
        use(
          Array.from({ length: columnCount }, (_, column) => {
            const bytes = bindings.vector_get_data(bindings.data_chunk_get_vector(chunk, column), rowCount * 8);
            return new Float64Array(bytes.buffer, bytes.byteOffset, rowCount);
          }),
        );
      }
    });
  }

  /** A streamed result ends without a word where it fails, so its reader must check that all of it came. */
  async requireWhole(isWhole: boolean): Promise<void> {
    if (isWhole) return;
    await this.diagnose();
    throw new Error("DuckDB gave only some of the records. It may have run out of memory or disk space.");
  }

  /** When one statement fails, others may still be running, and closing under them would crash the process. */
  async close(): Promise<void> {
    this.isClosing = true;
    await Promise.allSettled(this.running);
    this.instance.closeSync();
    removeSpillDirectory(this.spillDirectory);
  }
}
