import { readFileSync } from "node:fs";
import { LOG_FILE } from "../../../hook/log/data-directory.ts";
import type { OutputKind } from "../../output/output-kinds.ts";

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
