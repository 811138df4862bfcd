import { loadLogs } from "../../load/load-logs.ts";
import { buildReport } from "../../report/build-report.ts";
import type { Report } from "../../report/report.ts";

/** The calibrate report on a backtest's own log, which is gone afterwards and so is not named. */
export async function reportOnLog(log: string, { tz, html }: { tz?: string; html?: string }): Promise<Report> {
  const logs = await loadLogs([log], { tz });
  try {
    const report = await buildReport(logs, { page: html !== undefined });
    const files = report.input.files.map((file) => ({ ...file, path: "backtest" }));
    return { ...report, input: { ...report.input, files } };
  } finally {
    await logs.table.close();
  }
}
