import { groupBy } from "../../../hook/group-by.ts";
import { saveOutput } from "../../output/output-file.ts";
import { warn } from "../../output/present.ts";
import { formatNoun } from "../../report/format.ts";
import { CASE_FILE, linesOf } from "./case-files.ts";
import { requestHash } from "./play-case.ts";
import type { Result } from "./verdict.ts";

/** Writes Jev's scores into the cases that they answered, so that a machine with no key decides those alike. */
export async function keepScores(results: readonly Result[]): Promise<void> {
  const fresh = results.filter(({ record, signals }) => record?.signals && signals !== "used");
  for (const [path, own] of groupBy(fresh, ({ testCase }) => testCase.path)) {
    const lines = linesOf(path);
    for (const { testCase, record, asked, requests } of own) {
      const from = asked.find(({ answer }) => answer)?.answer?.from;
      const scores = {
        signals: record?.signals,
        answered: { model: record?.model, from, request: requestHash(requests) },
      };
      const line = lines[testCase.line - 1] as string;
      lines[testCase.line - 1] = line.replace(line.trim(), (json) =>
        JSON.stringify({ ...JSON.parse(json), ...scores }),
      );
    }
    await saveOutput(path, CASE_FILE, lines.join(""));
    warn(`wrote the scores of ${formatNoun(own.length, "case")} into ${path}`);
  }
}
