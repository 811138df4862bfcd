import type { CheckDefinition } from "../checks/definition.ts";
import { merged } from "../checks/definitions.ts";
import { decimal, type Signals } from "../checks/signals.ts";
import type { Answer } from "./decision-model.ts";

const TOP_LEVELS: NonNullable<CheckDefinition["topLevels"]> = merged("topLevels");

/**
 * Answers as the flat numbers that policies and the log use: a noul as its probability, a choice as `id.option` for
 * each option, and a score as its expected level plus its entry in `TOP_LEVELS`.
 *
 * Some gateways send a score without level probabilities. The top-levels signal is then absent, which policies read
 * as no evidence. It is never guessed from the expected level, which many distributions share.
 */
export function toSignals(answers: Record<string, Answer>): Signals {
  const signals: Record<string, number> = {};
  for (const [id, answer] of Object.entries(answers)) {
    if (answer.type === "noul") signals[id] = answer.noul;
    else if (answer.type === "choice") {
      for (const [option, probability] of Object.entries(answer.probabilities))
        signals[`${id}.${option}`] = probability;
    } else {
      const top = TOP_LEVELS[id];
      if (top?.signal !== id) signals[id] = answer.score;
      if (top && answer.probabilities) signals[top.signal] = sumOfTop(answer.probabilities, top.levels);
    }
  }
  return signals;
}

/** Levels are keyed "0", "1" and so on, which objects keep in rising order. Rounded levels can add up to 1.01. */
function sumOfTop(probabilities: Record<string, number>, levels: number): number {
  const top = Object.values(probabilities).slice(-levels);
  return Math.min(1, decimal(top.reduce((sum, probability) => sum + probability, 0)));
}
