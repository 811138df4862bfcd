/** What the sharing commands load once one of them runs. The plain report never pays for it. */
export { audit } from "./audit.ts";
export { tableWriter } from "./export-table.ts";
export { asCsvText, asJsonText, asTable } from "./format-result.ts";
export { requireFreePath, writeNewFile } from "./new-file.ts";
export { Pseudonyms } from "./pseudonyms.ts";
export { redact } from "./redact.ts";
export { runQuery } from "./run-query.ts";
export { writeLogLines } from "./write-log-lines.ts";
