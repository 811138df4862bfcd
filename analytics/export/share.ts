/** What `export` and `sql` load once one of them runs. The plain report never pays for it. */

export { writeOutput } from "../output/output-file.ts";
export { asCsvText, asJsonText, asTable } from "../sql/format-result.ts";
export { runQuery } from "../sql/run-query.ts";
export { addHistory, describeHistory } from "./cut.ts";
export { loadsBack, tableWriter } from "./export-table.ts";
