import type { HookEvent } from "../../claude-code/hook-event.ts";
import { isObject } from "../../json.ts";
import { FIELDS } from "../../log/fields.ts";
import { tail } from "../../redact/clip.ts";
import { maskSecrets } from "../../redact/mask.ts";
import { slot } from "../../session/session.ts";
import { list, text } from "../../session/shape.ts";
import type { CheckRun } from "../check-context.ts";
import type { PolicyInputs } from "../policy-inputs.ts";
import { decideStop } from "./policy.ts";
import { STOP_QUESTIONS } from "./questions.ts";
import { readTurn } from "./turn.ts";
import { blockText } from "./wording.ts";

const SHORTEST_MESSAGE = 40;
const MESSAGE_LENGTH = 6000;
const ENDS_IN_QUESTION = /[?？؟][\s*_`)"'”’]{0,20}$/;

/** Who has been sent back since the last prompt: a subagent's id, or "" for the main agent. */
const BLOCKED = slot({ name: "blocked", lasts: "turn", shape: list(text), initial: [] });

/** Sends an agent back to work, once per prompt, when its own last words show that it stopped short. */
export const stop: CheckRun = async (context) => {
  const { event, settings } = context;
  if (!context.canAsk || event.stop_hook_active || isWaiting(event)) return undefined;
  const message = maskSecrets(event.last_assistant_message ?? "").trim();
  if (message.length < SHORTEST_MESSAGE || ENDS_IN_QUESTION.test(message)) return undefined;
  const agent = event.agent_id ?? "";
  const before = await context.read();
  const turn = readTurn(before, event);
  if (!turn || before.get(BLOCKED).includes(agent)) return undefined;
  context.about = { request: turn.summary, subject: tail(message, FIELDS.subject.limit) };

  const state = { ...turn.state, final_message: tail(message, MESSAGE_LENGTH) };
  const { signals, call } = await context.ask(state, STOP_QUESTIONS);
  const failed = turn.checks.filter(({ passed }) => !passed);
  const policy: PolicyInputs = { finish_enforce: settings.finish_enforce };
  if (turn.checks.length > 0) policy.last_check = failed.length > 0 ? "failed" : "passed";
  const { decision, reasons } = decideStop(signals, settings.bars, policy);
  const emitted = decision === "block" ? blockText(signals, reasons, failed) : undefined;

  return context.update((session) => {
    const blocked = session.get(BLOCKED);
    if (blocked.includes(agent)) return undefined;
    if (emitted) session.set(BLOCKED, [...blocked, agent]);
    const thresholds = context.thresholdsOf("stop");
    session.log({ decision, signals, policy, thresholds, reasons: reasons[0] && reasons, emitted, ...call });
    return { block: emitted };
  });
};

/** More is still to come. A subagent in the background finds itself among the running tasks. */
function isWaiting({ background_tasks = [], session_crons = [], agent_id }: HookEvent): boolean {
  const isItself = (task: unknown): boolean => agent_id !== undefined && isObject(task) && task.id === agent_id;
  return session_crons.length > 0 || !background_tasks.every(isItself);
}
