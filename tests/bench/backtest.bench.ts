import { hash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { mapTexts } from "../../hook/redact/map-texts.ts";
import { race, runNode, showFigure } from "./measure.ts";

const SAMPLES = join(process.env.JEV_TEST_DATA ?? "", "transcripts/projects");
const REPORT = join(import.meta.dirname, "../../plugin/dist/report.mjs");
const MEGABYTES = (process.env.JEV_BENCH_MB ?? "100,1000").split(",").map(Number);

const ID = /\b(?:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|(?:toolu|msg)_\w{24})\b/g;
const TEXT = /^(?:content|text|stdout|prompt|new_string|old_string|pattern)$/;

const PARSE = `
  import { readdirSync, readFileSync } from "node:fs";
  for (const name of readdirSync(process.argv[1], { recursive: true })) {
    if (!name.endsWith(".jsonl")) continue;
    for (const line of readFileSync(process.argv[1] + "/" + name, "utf8").split("\\n")) if (line) JSON.parse(line);
  }`;
const PEAK = `data:text/javascript,process.on("exit",()=>console.error("peak",process.resourceUsage().maxRSS))`;

/** Copies of the samples, each with ids, a user and texts of its own, so that no copy repeats another's work. */
function buildTranscripts(folder, megabytes) {
  const samples = readdirSync(SAMPLES, { recursive: true })
    .filter((name) => name.endsWith(".jsonl"))
    .map((name) => {
      const lines = readFileSync(join(SAMPLES, name), "utf8").split("\n").filter(Boolean);
      return { name, text: lines.map((line) => `${JSON.stringify(mapTexts(JSON.parse(line), withSlot))}\n`).join("") };
    });
  let copies = 0;
  for (let bytes = 0; bytes < megabytes * 1e6; copies++) {
    const salt = hash("sha256", `${copies}`).slice(0, 8);
    const varied = (text) =>
      text
        .replace(ID, (id) => id.slice(0, -8) + hash("md5", salt + id).slice(0, 8))
        .replace(/(?<=Users[/-]dev)\b|COPY_SLOT/g, copies);
    for (const { name, text } of samples) {
      const [path, content] = [join(folder, varied(name)), varied(text)];
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
      bytes += Buffer.byteLength(content);
    }
  }
  return copies;
}

function withSlot(text, name) {
  if (name === "command") return `# step COPY_SLOT\n${text}`;
  return text && TEXT.test(name) && !/[?>]$/.test(text) ? `${text} (COPY_SLOT)` : text;
}

if (!existsSync(SAMPLES)) console.log("skipped: JEV_TEST_DATA does not name the sample transcripts");
for (const megabytes of existsSync(SAMPLES) ? MEGABYTES : []) {
  const home = mkdtempSync(join(tmpdir(), "jev-bench-"));
  try {
    const folder = join(home, "projects");
    const copies = buildTranscripts(folder, megabytes);
    const backtest = (path, ...node) => runNode([...node, REPORT, "backtest", path, "--json"], { env: { HOME: home } });
    const measured = backtest(folder, "--import", PEAK);
    const [all, one] = [measured, backtest(SAMPLES)].map(({ stdout }) => JSON.parse(stdout).input);
    if (all.tool_calls !== copies * one.tool_calls) throw new Error("Some copies were taken for repeats.");
    const times = await race(
      { backtest: () => backtest(folder), parse: () => runNode(["--input-type=module", "-e", PARSE, folder]) },
      megabytes > 200 ? 1 : 5,
    );
    console.log(
      `${megabytes} MB, ${all.tool_calls} calls: ${times.backtest.toFixed(0)} ms, parse ${times.parse.toFixed(0)} ms`,
    );
    showFigure(`backtest of ${megabytes} MB`, times.backtest / times.parse, 5, "x Node's parse");
    showFigure("its peak memory", Number(/peak (\d+)/.exec(measured.stderr)[1]) / 1024, 1000, "MB");
    if (megabytes <= 200) {
      const log = join(home, "backtest.jsonl");
      const withLog = () => runNode([REPORT, "backtest", folder, "--json", "-o", log], { env: { HOME: home } });
      const { logged } = await race({ logged: withLog }, 1);
      console.log(`with -o: ${(logged / times.parse).toFixed(1)} x Node's parse`);
    }
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}
