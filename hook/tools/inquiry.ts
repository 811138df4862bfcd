import { setImmediate as nextTurn } from "node:timers/promises";
import { decimal } from "../checks/signals.ts";
import { REQUESTS_AT_ONCE } from "../jev/connect.ts";
import {
  type Answer,
  type DecisionModel,
  JEV_NAME,
  JevError,
  type JevRequest,
  type Question,
  usdFor,
} from "../jev/decision-model.ts";
import { DEFAULT_SETTINGS } from "../options/settings.ts";
import { maskJson, maskSecrets } from "../redact/mask.ts";
import { checkRequestSize } from "./budget.ts";
import type { GateThresholds } from "./certainty.ts";
import { Meter } from "./meter.ts";
import { Refusal } from "./refusal.ts";

export interface ToolSettings {
  /** The model to ask for. The default is `jev-latest`. */
  model?: string;
  /** Thresholds for calls that bring none. */
  bars?: { auto: number; review: number };
  /** File inputs must lie inside it. The default is the working directory. */
  projectRoot?: string;
  signal?: AbortSignal;
}

/** What a call's own input may say in place of the settings. */
export interface Overrides {
  model?: string;
  thresholds?: Partial<GateThresholds>;
}

type AnswersTo<Questions extends Record<string, Question>> = {
  [Id in keyof Questions]: Extract<Answer, { type: Questions[Id]["type"] }>;
};

/** The requests of one tool call. Everything that a tool sends passes through `ask`, which masks it. */
export class Inquiry {
  /** `review` never lies above `auto`. */
  readonly thresholds: GateThresholds;
  readonly #meter: Meter;
  readonly #modelName: string;

  constructor(
    model: DecisionModel,
    readonly settings: ToolSettings,
    own: Overrides,
  ) {
    const { auto, review } = settings.bars ?? DEFAULT_SETTINGS.bars;
    const sure = own.thresholds?.auto ?? auto;
    this.thresholds = { auto: sure, review: Math.min(sure, own.thresholds?.review ?? review) };
    this.#meter = new Meter(model);
    this.#modelName = own.model ?? settings.model ?? DEFAULT_SETTINGS.model;
  }

  async ask<Questions extends Record<string, Question>>(state: JevRequest["state"], questions: Questions) {
    const model = this.#modelName;
    // Before masking, so that a huge input is refused without holding up the server.
    checkRequestSize({ model, state, questions });
    const masked = Object.entries(questions).map(([id, question]) => [checkName(id), maskQuestion(question)]);
    const request = { model: checkName(model), state: maskJson(state), questions: Object.fromEntries(masked) };
    return (await this.#meter.ask(request, this.settings.signal)).answers as AnswersTo<Questions>;
  }

  /**
   * Runs a job for each item, a few at a time and letting hooks in between. After a failure it starts no more, but
   * waits for those under way, whose tokens are spent all the same.
   */
  async forEach<T>(items: readonly T[], job: (item: T) => Promise<void>): Promise<void> {
    const queue = items.values();
    const failures: unknown[] = [];
    const work = async () => {
      for (const item of queue) {
        await nextTurn();
        if (this.settings.signal?.aborted) failures.push(new JevError("timeout", "The call was cancelled."));
        if (failures.length > 0) return;
        await job(item).catch((error) => failures.push(error));
      }
    };
    await Promise.all(Array.from({ length: REQUESTS_AT_ONCE }, work));
    if (failures.length > 0) throw failures[0];
  }

  /** Only Jev's price is known. */
  get costUsd(): number {
    const priced = this.#meter.replies.filter(({ model }) => JEV_NAME.test(model));
    return decimal(usdFor(priced.reduce((sum, { input_tokens = 0 }) => sum + input_tokens, 0)));
  }

  get spend() {
    const meter = this.#meter;
    return {
      model: meter.replies.at(-1)?.model ?? "",
      usage: { input_tokens: meter.total("input_tokens"), output_tokens: meter.total("output_tokens") },
      latency_ms: meter.latencyMs,
    };
  }
}

/** Piece by piece: masked whole, the description of an option called `password` would be taken for one. */
function maskQuestion(question: Question): Question {
  const instructions = maskJson(question.instructions);
  if (question.type === "score") return { type: "score", instructions, criteria: question.criteria.map(maskJson) };
  const criteria = Object.entries(question.criteria ?? {}).map(([name, meaning]) => [
    checkName(name),
    maskJson(meaning),
  ]);
  return { ...question, instructions, ...(question.criteria && { criteria: Object.fromEntries(criteria) }) };
}

/** Answers come back under these names, so they cannot be masked. */
function checkName(name: string): string {
  const masked = maskSecrets(name);
  if (masked === name && name.isWellFormed()) return name;
  throw new Refusal(`The name ${JSON.stringify(masked)} holds a secret or broken Unicode. Use a plain name.`);
}
