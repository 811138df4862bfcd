import { DuckDBScalarFunction, VARCHAR } from "@duckdb/node-api";
import type { Database } from "./database.ts";

/** Lets SQL call a function of ours, so that an escape is not written a second time in SQL. Calls are slow. */
export async function addTextFunction(
  database: Database,
  name: string,
  change: (text: string) => string,
): Promise<void> {
  const connection = await database.instance.connect();
  connection.registerScalarFunction(
    DuckDBScalarFunction.create({
      name,
      parameterTypes: [VARCHAR],
      returnType: VARCHAR,
      mainFunction(_, input, output) {
        const texts = input.getColumnVector(0);
        for (let row = 0; row < input.rowCount; row++) {
          const text = texts.getItem(row) as string | null;
          output.setItem(row, text === null ? null : change(text));
        }
        output.flush();
      },
    }),
  );
}
