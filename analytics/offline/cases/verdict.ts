import { SILENT } from "../../replay/outcome.ts";
import { isStop, NOT_CHECKED, SKIPPED, UNANSWERED } from "../outcome-of.ts";
import type { CaseInFile } from "./case.ts";
import { CRASHED, type PlayedCase, playCase, type Trial } from "./play-case.ts";

export interface Result extends PlayedCase {
  testCase: CaseInFile;
  verdict: "passed" | "failed" | "unanswered";
}

export const isFiring = (outcome: string): boolean =>
  ![SILENT, SKIPPED, NOT_CHECKED, UNANSWERED, CRASHED].includes(outcome);

interface Expectation {
  isMetBy(played: PlayedCase): boolean;
  /** Absent for one that is about the rules alone. It needs no answer, and is no part of precision or recall. */
  shouldFire?: boolean;
}

const EXPECTATIONS: Record<string, Expectation> = {
  fire: { isMetBy: ({ outcome }) => isFiring(outcome), shouldFire: true },
  quiet: { isMetBy: ({ outcome }) => !isFiring(outcome), shouldFire: false },
  trip: { isMetBy: ({ outcome }) => isStop(outcome), shouldFire: true },
  note: { isMetBy: ({ outcome }) => outcome === "note", shouldFire: true },
  judge: { isMetBy: ({ asked }) => asked.length > 0 },
  skip: { isMetBy: ({ outcome }) => outcome === SKIPPED || outcome === NOT_CHECKED },
};

export const shouldFire = (expect: string): boolean | undefined => EXPECTATIONS[expect]?.shouldFire;

function verdictOn(expect: string, played: PlayedCase): Result["verdict"] {
  if (played.outcome === UNANSWERED && shouldFire(expect) !== undefined) return "unanswered";
  return played.outcome !== CRASHED && EXPECTATIONS[expect]?.isMetBy(played) ? "passed" : "failed";
}

export async function runCases(cases: readonly CaseInFile[], trial: Trial): Promise<Result[]> {
  const results: Result[] = [];
  for (const testCase of cases) {
    const played = await playCase(testCase, trial);
    results.push(Object.assign(played, { testCase, verdict: verdictOn(testCase.expect, played) }));
  }
  return results;
}
