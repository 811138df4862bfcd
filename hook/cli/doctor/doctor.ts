import { maskSecrets } from "../../redact/mask.ts";
import { say } from "../terminal.ts";
import type { Finding } from "./finding.ts";
import { inspectSetup } from "./inspect-setup.ts";
import { runProbes } from "./run-probes.ts";

/** Hooks fail open, so a dead one looks like a quiet one. This tells them apart. */
export async function doctor(): Promise<void> {
  const deadCode = await show("The shipped hooks, against scripted answers", runProbes());
  const deadSetup = await show("Your set-up", await inspectSetup(process.env));
  const failed = deadCode + deadSetup;
  if (failed === 0) say("No check failed.");
  else {
    say(`${failed} ${failed === 1 ? "check" : "checks"} failed.${deadCode > 0 ? " Install jev-report again." : ""}`);
    process.exitCode = 1;
  }
}

async function show(title: string, findings: AsyncIterable<Finding> | Finding[]): Promise<number> {
  let failed = 0;
  say(title);
  for await (const { level, text } of findings) {
    say(`  ${level.padEnd(4)}  ${maskSecrets(text)}`);
    if (level === "FAIL") failed++;
  }
  say("");
  return failed;
}
