import { loadLogs } from "../../load/load-logs.ts";
import { buildReport } from "../../report/build-report.ts";
import type { Report } from "../../report/report.ts";

/** The calibrate report on a backtest's own log, which is gone afterwards and so is not named. */
export async function reportOnLog(
  log: string,
  flags: { tz?: string; html?: string; withText?: boolean },
): Promise<Report> {
  const page = flags.html !== undefined;
  const withText = page && flags.withText;
  const logs = await loadLogs([log], { tz: flags.tz, withText });
  try {
    const report = await buildReport(logs, { page, withText });
    const files = report.input.files.map((file) => ({ ...file, path: "backtest" }));
    // The backtest has its own list of those commands.
    const findings = report.findings.filter(({ id }) => id !== "judged-most");
    return { ...report, findings, input: { ...report.input, files } };
  } finally {
    await logs.table.close();
  }
}
