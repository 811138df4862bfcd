import { type Command, InvalidArgumentError } from "commander";
import { FIELD_LIST } from "../../hook/log/fields.ts";
import { UsageError } from "../errors.ts";
import { checkOutput } from "../output/check-output.ts";
import { isGzipped, NEW_FILE } from "../output/output-kinds.ts";
import type { RedactRun } from "../redact/run-redact.ts";
import { addExamples, addLogOptions, type LogOptions, parseCount } from "./log-options.ts";
import { withLogs } from "./with-logs.ts";

interface RedactOptions extends LogOptions, Omit<RedactRun, "output" | "teamSecret"> {
  output?: string;
  teamKey?: string;
}

/** A plain run reads no other text. */
const TEXT_LET_OUT = FIELD_LIST.flatMap(([name, { redact }]) =>
  redact === "remove" || redact === "masked-command" ? [] : name,
);

export function addRedact(program: Command): void {
  const command = program
    .command("redact")
    .summary("write a log that strangers may read")
    .description("Writes a log with the same figures and no private text. Names and ids become pseudonyms.")
    .argument("[logs...]", "files, folders, patterns, or - for stdin (default: this machine's logs)")
    .option("-o, --output <file>", "a new .jsonl or .jsonl.gz file (default: stdout)")
    .option("--as <name>", "the source that reports show for these records", parseName)
    .option("--audit", "show what would be shared and removed, and write nothing")
    .option("--keep-commands", "keep shell commands, masked, for a bug report")
    .option("--last <count>", "only the latest records", parseCount)
    .option("--trip <id>", "only the records of one tripwire, such as t-1a2b3c4d", parseName)
    .option("--team-key <file>", "give projects and commands the same pseudonyms as all who hold this file")
    .option("--labels <file>", "write only these labels, with the redacted log's ids")
    .option("--no-labels", "do not write your labels beside the log")
    .action(redactLogs);
  addExamples(
    addLogOptions(command),
    "redact --audit",
    "redact --as alice --team-key team.key -o alice.jsonl",
    "redact --trip t-1a2b3c4d --keep-commands -o bad-call.jsonl",
  );
}

function parseName(text: string): string {
  if (text.trim() === "") throw new InvalidArgumentError("It cannot be empty.");
  return text.trim();
}

async function redactLogs(patterns: string[], options: RedactOptions): Promise<void> {
  const { runRedact } = await import("../redact/run-redact.ts");
  const { readTeamSecret } = await import("../redact/team-key.ts");
  const { audit, keepCommands, labels, last, trip, teamKey } = options;
  const output = audit ? "-" : (options.output ?? "-");
  if (/\.(parquet|arrow|csv)$/i.test(output)) {
    throw new UsageError(`redact writes JSON Lines, not ${output}. Write a .jsonl file, and then export that.`);
  }
  if (labels && (audit || keepCommands || last || trip)) {
    throw new UsageError("--labels cannot be used with --audit, --keep-commands, --last or --trip.");
  }
  if (labels && isGzipped(output)) throw new UsageError(`Labels are never gzipped, so ${output} must end in .jsonl.`);
  checkOutput(output, NEW_FILE, patterns);
  const teamSecret = teamKey === undefined ? undefined : readTeamSecret(teamKey);
  const withText = audit || keepCommands || teamSecret !== undefined || TEXT_LET_OUT;
  await withLogs(patterns, { ...options, withText, withBacktest: true }, (logs) =>
    runRedact(logs, { ...options, output, teamSecret }),
  );
}
