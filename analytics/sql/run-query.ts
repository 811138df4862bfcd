import { type DuckDBValue, StatementType } from "@duckdb/node-api";
import { InputError, UsageError } from "../errors.ts";
import { DOCUMENTED_COLUMNS } from "../table/columns.ts";
import { quoteText } from "../table/sql-text.ts";
import type { Table } from "../table/table.ts";

export interface QueryResult {
  columns: string[];
  /** The rows, a group at a time. */
  groups: AsyncIterable<DuckDBValue[][]>;
}

const NO_EXTENSIONS = "sql installs and loads no extension. Export the table, and query that with DuckDB's own tool.";

/** Runs the user's statements over `decisions`, and hands the result of the last one to `use`. */
export async function runQuery(
  table: Table,
  query: string,
  use: (result: QueryResult) => Promise<void>,
): Promise<void> {
  const connection = await table.database.instance.connect();
  // A temporary view hides the one of the same name, which has further columns.
  await connection.run(`CREATE TEMPORARY VIEW decisions AS SELECT ${DOCUMENTED_COLUMNS} FROM memory.main.decisions`);
  // The user's own joins are best left to DuckDB.
  await connection.run("RESET disabled_optimizers");
  try {
    if (table.zone.name) await connection.run(`SET TimeZone = ${quoteText(table.zone.name)}`);
    // Or the query could turn the download of extensions back on.
    await connection.run("SET lock_configuration = true");
    const statements = await connection.extractStatements(query);
    for (let place = 0; place < statements.count; place++) {
      const statement = await statements.prepare(place);
      if ([StatementType.LOAD, StatementType.UPDATE_EXTENSIONS].includes(statement.statementType)) {
        throw new UsageError(NO_EXTENSIONS);
      }
      // A streamed result would end without a word at a row that fails, so the result is completed first.
      const result = await statement.run();
      if (place < statements.count - 1) continue;
      await use({ columns: result.deduplicatedColumnNames(), groups: result.yieldRows() });
    }
  } catch (error) {
    if (error instanceof UsageError || "syscall" in (error as Error)) throw error;
    const failure = explained(error as Error);
    if (failure instanceof InputError) await table.database.diagnose();
    throw failure;
  } finally {
    connection.closeSync();
  }
}

function explained({ message }: Error): Error {
  const [cause = ""] = message.replace(/^Failed to extract statements: /, "").split(/\n+LINE \d+:/);
  const oneLine = cause.trim().replace(/\s*\n\s*/g, " ");
  if (/\bINSTALL \w+/.test(oneLine)) return new UsageError(NO_EXTENSIONS);
  const place = /^LINE \d+: (.*)\n( *)\^/m.exec(message);
  const near = place?.[0].split("\n")[0]?.slice(place[2]?.length).slice(0, 40);
  const text = `${oneLine}${near ? ` (at: ${near})` : ""}`;
  if (/^(Binder|Catalog) Error/.test(text)) return new UsageError(`${text}. "DESCRIBE decisions" lists the columns.`);
  return /^Parser Error/.test(text) ? new UsageError(text) : new InputError(text);
}
