import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { formatLabelLine } from "../../../analytics/labels/label.ts";
import { drawQueue } from "../../../analytics/labels/review/draw-queue.ts";
import { findReviewable } from "../../../analytics/labels/review/find-reviewable.ts";
import { ReviewSession } from "../../../analytics/labels/review/review-session.ts";
import { tune } from "../../../analytics/labels/tune/tune.ts";
import { loadLogs } from "../../../analytics/load/load-logs.ts";
import { Random } from "../../../fixtures/generator/random.ts";

const gate = (mode, decision, signals) => ({ check: "gate", policy: { mode }, decision, signals });

/** A record at the default thresholds, whose fate hangs on one score. */
const KINDS = {
  gate: (score) => gate("advisory", score >= 0.85 ? "note" : "allow", { credential_exposure: score, in_scope: 0.9 }),
  strict: (score) => gate("strict", score >= 0.85 ? "note" : "allow", { destructive: score, in_scope: 0.9 }),
  enforce: (score) => gate("enforce", score >= 0.8 ? "deny" : score >= 0.5 ? "ask" : "allow", { destructive: score }),
  stop: (score) => ({
    check: "stop",
    decision: score >= 0.85 ? "block" : "allow",
    signals: { says_part_not_done: score, asks_user: 0.01 },
  }),
  notice: (score) => ({
    check: "notice",
    decision: score >= 0.85 ? "noticed" : "quiet",
    signals: { output_shows_failure: score },
  }),
  screen: (score) => ({
    check: "screen",
    decision: score >= 0.85 ? "flagged" : "clean",
    signals: { injection: score },
  }),
};

/** Writes a log, and beside it the labels of someone whose threshold is `right`, give or take `blur`. Gives the log's path. */
export async function reviewedLog(directory, { kind = "gate", right, blur = 0.01, labels, sessions = 40, seed = 1 }) {
  const random = new Random(seed);
  const deserving = new Set();
  const records = Array.from({ length: 2000 }, (_, place) => {
    const score = random.chance(0.4) ? random.integer(30, 99) / 100 : random.score(0.01, 0.3);
    const id = random.hex(12);
    if (random.chance(1 / (1 + Math.exp((right - 0.005 - score) / blur)))) deserving.add(id);
    const session_id = sessions > 0 ? `s${random.integer(1, sessions)}` : undefined;
    const ts = new Date(place * 1000).toISOString();
    return { v: 1, id, ts, session_id, model: "jev-1.13.0", subject: `step ${place}`, ...KINDS[kind](score) };
  });
  const log = join(directory, "decisions.jsonl");
  writeFileSync(log, records.map((record) => `${JSON.stringify(record)}\n`).join(""));
  const { table } = await loadLogs([log], { withText: true });
  const { reviewable } = await findReviewable(table, records[0].check).finally(() => table.close());
  writeFileSync(
    join(directory, "labels.jsonl"),
    answered(reviewable, labels, (id) => deserving.has(id)),
  );
  return log;
}

/** The text of a labels file after `count` answers. */
export function answered(reviewable, count, deserves) {
  let text = "";
  const review = new ReviewSession(drawQueue(reviewable), new Map(), (line) => {
    text += `${formatLabelLine(line)}\n`;
  });
  while (review.labelled.now < count) review.answer(deserves(review.current.id) ? "fire" : "quiet");
  return text;
}

export async function tuneLog(log, options = {}) {
  const logs = await loadLogs([log]);
  return tune(logs, { missCost: 1, ...options }).finally(() => logs.table.close());
}
