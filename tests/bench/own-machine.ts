import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bundle } from "../support/paths.ts";
import { runNode } from "./measure.ts";

const POLICY = JSON.stringify({ rules: [{ action: "stop", match: "Bash(terraform destroy *)" }] });

/** A real terminal would have to be polled, which takes longer than a question does. */
const AS_TERMINAL = `data:text/javascript,process.stdin.isTTY=process.stdout.isTTY=true;process.stdin.setRawMode=()=>{}`;

/** Makes the data directory of a home, and gives the path that its live log is to have. */
export function liveLogIn(home) {
  mkdirSync(join(home, ".claude/jev"), { recursive: true });
  return join(home, ".claude/jev/decisions.jsonl");
}

/** Jobs for the commands that read a machine's own log and transcripts. `id` is that of a judged call. */
export function ownMachineJobs(home, id) {
  function run(args, { node = [], input } = {}) {
    // Each run starts alike, whatever the one before it has saved.
    writeFileSync(join(home, ".claude/jev/policy.json"), POLICY);
    rmSync(join(home, ".claude/jev/labels.jsonl"), { force: true });
    return runNode([...node, bundle("report"), ...args], { env: { HOME: home }, cwd: home, input });
  }
  function review(keys) {
    const questions = run(["review"], { node: ["--import", AS_TERMINAL], input: keys });
    if (questions.stdout.split("[y]").length - 1 !== keys.length) throw new Error("review asked too few questions.");
  }
  return {
    "`review`, to the first question": () => review("q"),
    "`review`, with 20 answers": () => review(`${"n".repeat(20)}q`),
    "`label`": () => run(["label", id, "quiet"]),
    "`case`": () => run(["case", id]),
    "`rules`": () => run(["rules"]),
    "`rules add`": () => run(["rules", "add", "stop", "Bash(git push *)", "--yes"]),
    "`rules suggest`": () => run(["rules", "suggest"]),
  };
}
