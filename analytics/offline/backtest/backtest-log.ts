import { hash } from "node:crypto";
import { readFileSync } from "node:fs";
import { LOG_FILE } from "../../../hook/log/data-directory.ts";
import type { DecisionRecord } from "../../../hook/log/record.ts";
import type { OutputKind } from "../../output/output-kinds.ts";

/** One event's lines. An id depends on the event and the check alone, so that a label still fits under another threshold. */
export function logLines(records: readonly DecisionRecord[], eventKey: string): string[] {
  return records.map((record, place) => {
    const earlier = records.slice(0, place).filter(({ check }) => check === record.check).length;
    const id = hash("sha256", JSON.stringify([record.session_id, record.event, eventKey, record.check, earlier]));
    return `${JSON.stringify({ ...record, id: id.slice(0, 24), observed: undefined, backtest: true })}\n`;
  });
}

/** A backtest can be made again, so its log may be replaced. One that live records were pooled into may not. */
export const BACKTEST_LOG: OutputKind = {
  flag: "-o",
  replaces: {
    objection(path) {
      const lines = readFileSync(path, "latin1").split("\n").filter(Boolean);
      const isOwn = lines.every((line) => line.startsWith('{"v":') && line.endsWith(',"backtest":true}'));
      return isOwn && !(lines.length === 0 && path.endsWith(LOG_FILE)) ? undefined : "is no log of a backtest";
    },
    example: "backtest.jsonl",
  },
};
