import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { generateLog } from "../../fixtures/generator/generate-log.ts";
import { groupBy } from "../../hook/group-by.ts";
import { asLines } from "../support/run-report.ts";
import { transcript } from "../support/transcripts.ts";
import { benchDirectory, parseInNode, runReport } from "./large-logs.ts";
import { race } from "./measure.ts";
import { liveLogIn, ownMachineJobs } from "./own-machine.ts";
import { showRatios, sizesOr } from "./ratio-table.ts";

const OUTPUT_LINES = 60;

const isShellCall = ({ check, tool_name }) => check === "gate" && tool_name === "Bash";

/** The transcript that a session's records could have come from. No two of its commands or outputs are the same. */
function transcriptOf(id, records) {
  const session = transcript({ id, start: records[0].ts }).prompt("Find out why the total is rounded twice.");
  const calls = groupBy(records.filter(isShellCall), (call) => call.tool_use_id ?? call.id);
  for (const [callId, [{ subject = "git status" }]] of calls) {
    const output = Array.from({ length: OUTPUT_LINES }, (_, n) => `src/cart.ts:${n}: total = round(sum); // ${callId}`);
    session.uses(callId, "Bash", { command: `# ${callId}\n${subject}` }).gets(callId, output.join("\n"));
  }
  return session.says("The total is now rounded once.").lines;
}

/** Times the commands that read transcripts, on a machine that has one for each session in its log. */
async function timeCommands(home, count) {
  const records = [...generateLog({ seed: count, records: count })];
  const [log, project] = [liveLogIn(home), join(home, ".claude/projects/-home-dev-shop")];
  writeFileSync(log, asLines(records));
  mkdirSync(project, { recursive: true });
  const transcripts = [...groupBy(records, ({ session_id }) => session_id)].map(([id, own]) => {
    const path = join(project, `${id}.jsonl`);
    writeFileSync(path, asLines(transcriptOf(id, own)));
    return path;
  });
  const jobs = {
    "Node's parse of the log and the transcripts (the baseline)": () => parseInNode(log, ...transcripts),
    "`backtest`": () => runReport(["backtest"], { HOME: home }),
    ...ownMachineJobs(home, records.findLast((record) => isShellCall(record) && record.signals).id),
  };
  return race(jobs, count > 10_000 ? 1 : 5);
}

const home = join(benchDirectory, `${process.pid}-sessions`);
const times = {};
for (const count of sizesOr(500, 100_000)) {
  try {
    times[`${count.toLocaleString("en")} records`] = await timeCommands(home, count);
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}
showRatios(times);
