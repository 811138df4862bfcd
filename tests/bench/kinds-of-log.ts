import { closeSync, createReadStream, createWriteStream, mkdirSync, openSync, readdirSync, writeSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { generateLog } from "../../fixtures/generator/generate-log.ts";
import { writeLog } from "../../fixtures/generator/write-log.ts";
import { generatedLog, prepared } from "./large-logs.ts";

/** Writes a generated log with each record turned into a line by `toLine`. */
function writeAs(path, options, toLine) {
  const file = openSync(path, "w");
  let lines = [];
  let count = 0;
  for (const record of generateLog(options)) {
    lines.push(`${toLine(record, count++)}\n`);
    if (lines.length < 1000 && count < options.records) continue;
    writeSync(file, lines.join(""));
    lines = [];
  }
  closeSync(file);
}

function asJevwire({ v: _v, id: _id, seq: _seq, check: _check, project: _project, ...record }) {
  const subject = record.tool_name === "Bash" ? `Bash ${JSON.stringify({ command: record.subject })}` : record.subject;
  return JSON.stringify({ ...record, subject });
}

function asJevEnator({ ts, project, subject = "ls", signals = { destructive: 0.01 }, latency_ms = 300, input_tokens }) {
  const cwd = `/home/dev/${project}`;
  const state_head = `Working directory: ${cwd}\n\nTool: Bash\n\nCommand:\n${subject}`;
  const usage = { input_tokens, output_tokens: 118 };
  return JSON.stringify({
    hook: "gate",
    tool: "Bash",
    cwd,
    scores: signals,
    latency_ms,
    usage,
    state_head,
    ts: ts.slice(0, 19),
  });
}

const converted = (name, toLine) => async (records) => [
  await prepared(`${name}-${records}.jsonl`, (path) => writeAs(path, { seed: 7, records }, toLine)),
];

/** Each gives the paths of that many records in all. */
export const KINDS_OF_LOG = {
  "200 sources": async (records) => {
    const sources = Math.min(200, records);
    const folder = await prepared(`team-${records}`, (path) => {
      mkdirSync(path);
      for (let seed = 0; seed < sources; seed++) {
        const options = { seed, records: records / sources, riskiness: 1 + (seed % 3) };
        writeAs(join(path, `source-${seed}.jsonl`), options, (record) =>
          JSON.stringify({ ...record, project: `${record.project}-${seed}` }),
        );
      }
    });
    return readdirSync(folder).map((name) => join(folder, name));
  },
  "one huge session": async (records) => [
    await prepared(`session-${records}.jsonl`, (path) => writeLog(path, { seed: 8, records, hugeSession: true })),
  ],
  gzip: async (records) => [
    await prepared(`log-${records}.jsonl.gz`, async (path) =>
      pipeline(createReadStream(await generatedLog(records)), createGzip(), createWriteStream(path)),
    ),
  ],
  "1% damaged lines": converted("damaged", (record, index) =>
    JSON.stringify(record).slice(0, index % 100 === 50 ? 90 : undefined),
  ),
  "5,000 thresholds": converted("thresholds", ({ thresholds, ...record }, index) =>
    JSON.stringify({ ...record, thresholds: thresholds && { ...thresholds, auto: (5000 + (index % 5000)) / 10_000 } }),
  ),
  "half duplicates": async (records) => new Array(2).fill(await generatedLog(records / 2)),
  "jevwire's format": converted("jevwire", asJevwire),
  "jev-enator's format": converted("jev-enator", asJevEnator),
};
