import { execFile } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { mapTexts } from "../../hook/redact/map-texts.ts";
import { bundle, projectRoot, readJsonLines } from "../support/paths.ts";
import { startStandInJev } from "../support/stand-in-jev.ts";
import { race, runNode, showFigure } from "./measure.ts";

const CASES = 10_000;
const SUITE = join(projectRoot, "fixtures/cases");

/** Copies of the shipped suite, each with texts of its own, so that no case repeats another's work. */
function manyCases() {
  const suite = readdirSync(SUITE)
    .filter((name) => name.endsWith(".jsonl"))
    .flatMap((name) => readJsonLines(join(SUITE, name)));
  return Array.from({ length: CASES }, (_, n) =>
    mapTexts(suite[n % suite.length], (text, name) => {
      if (name === "command") return `# step ${n}\n${text}`;
      return ["id", "requests", "result", "output", "message"].includes(name) ? `${n}: ${text}` : text;
    }),
  );
}

const HOME = mkdtempSync(join(tmpdir(), "jev-bench-"));
const jev = await startStandInJev();
try {
  const path = join(HOME, "cases.jsonl");
  writeFileSync(
    path,
    manyCases()
      .map((each) => JSON.stringify(each))
      .join("\n"),
  );
  const evaluate = [bundle("report"), "eval", path];
  await promisify(execFile)(process.execPath, [...evaluate, "--ask", "--yes"], {
    env: { HOME, TYPESAFE_BASE_URL: jev.url },
  });
  const { cases, unanswered } = JSON.parse(runNode([...evaluate, "--json"], { env: { HOME } }).stdout);
  if (cases !== CASES || unanswered > 0) throw new Error(`${unanswered} of ${cases} cases have no stored answer.`);
  const times = await race(
    {
      start: () => runNode(["-e", ""]),
      many: () => runNode(evaluate, { env: { HOME } }),
      shipped: () => runNode([bundle("report"), "eval"], { env: { HOME } }),
    },
    5,
  );
  showFigure("10,000 cases with stored answers", times.many / times.start, 100, "starts of Node");
  console.log(
    `       the shipped suite: ${(times.shipped / times.start).toFixed(1)} starts of Node, at ${times.start.toFixed(0)} ms each`,
  );
} finally {
  await jev.close();
  rmSync(HOME, { recursive: true, force: true });
}
