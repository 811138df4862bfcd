import { type DuckDBConnection, DuckDBInstance, type DuckDBValue } from "@duckdb/node-api";
import bindings from "@duckdb/node-bindings";
import { createSpillDirectory, removeSpillDirectory } from "./spill-directory.ts";

/** Past this DuckDB spills to disk. With what the parsers and allocators reserve, the process fits a 2 GB cap. */
const MEMORY_LIMIT = "700MB";

/** The embedded DuckDB of one run. */
export class Database {
  private constructor(
    private readonly instance: DuckDBInstance,
    readonly connection: DuckDBConnection,
    /** Private, and removed on close and on exit. */
    readonly spillDirectory: string,
  ) {}

  static async open(): Promise<Database> {
    const spillDirectory = createSpillDirectory();
    const instance = await DuckDBInstance.create(":memory:", {
      memory_limit: MEMORY_LIMIT,
      temp_directory: spillDirectory,
      autoinstall_known_extensions: "false",
      autoload_known_extensions: "false",
    });
    return new Database(instance, await instance.connect(), spillDirectory);
  }

  async run(sql: string, values?: DuckDBValue[]): Promise<void> {
    await this.connection.run(sql, values);
  }

  /** A small result as plain objects. DuckDB's integers are 64 bits wide: cast counts to DOUBLE to get numbers. */
  async rows<Row>(sql: string, values?: DuckDBValue[]): Promise<Row[]> {
    return (await this.connection.runAndReadAll(sql, values)).getRowObjectsJS() as Row[];
  }

  /**
   * Starts a query whose columns are all DOUBLE and never NULL, and gives its rows group by group. It runs on a
   * connection of its own, so it goes on while the caller is busy with something else.
   */
  async streamNumbers(sql: string): Promise<AsyncIterable<Float64Array[]>> {
    const connection = await this.instance.connect();
    const result = await connection.stream(sql);
    let next = result.fetchChunk();
    return (async function* () {
      try {
        for (let group = await next; group?.rowCount; group = await next) {
          next = result.fetchChunk();
          const { chunk, rowCount, columnCount } = group;
          yield Array.from({ length: columnCount }, (_, column) => {
            const bytes = bindings.vector_get_data(bindings.data_chunk_get_vector(chunk, column), rowCount * 8);
            return new Float64Array(bytes.buffer, bytes.byteOffset, rowCount);
          });
        }
      } finally {
        connection.closeSync();
      }
    })();
  }

  close(): void {
    this.connection.closeSync();
    this.instance.closeSync();
    removeSpillDirectory(this.spillDirectory);
  }
}
