import { loadLogs } from "../../analytics/load/load-logs.ts";
import { buildReport } from "../../analytics/report/build-report.ts";

let made = 0;

const START = Date.parse("2026-11-02T08:00:00Z");

/** A gate record of session `s1`, `seconds` after `START`. */
export const record = (seconds, decision, fields = {}) => ({
  v: 1,
  id: (++made).toString(16).padStart(24, "0"),
  ts: new Date(START + seconds * 1000).toISOString(),
  session_id: "s1",
  check: "gate",
  decision,
  ...fields,
});

export const prompt = (seconds, fields) => record(seconds, "prompt", { check: "prompt", ...fields });

/** A call whose scores earn a note at every `auto` up to 0.9. */
export const noteworthy = (seconds, decision, fields) =>
  record(seconds, decision, {
    signals: { credential_exposure: 0.9, in_scope: 0.7 },
    firm: ["credential"],
    fingerprint: `f${made}`,
    ...fields,
  });

/** The report by source, made in this process, which is quicker than the bundle where a test needs many. */
export async function reportOf(paths, options = {}) {
  const logs = await loadLogs(paths, { tz: "UTC", ...options });
  try {
    return await buildReport(logs, { by: ["source"] });
  } finally {
    await logs.table.close();
  }
}
