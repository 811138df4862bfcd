import { MOST_STEPS } from "../../../hook/checks/stop/digest.ts";
import type { HookEvent } from "../../../hook/claude-code/hook-event.ts";
import { type CheckRoute, ROUTES } from "../../../hook/routes.ts";
import type { Asked } from "../runner.ts";

// When nothing of a session is sent or kept, its figures need only the routes that can lead to a request.

/** What a step adds to a stop request, on average over the sample transcripts. */
const STEP_TOKENS = 37;

/** After a tool, these only log or fill the stop check's digest. Under `observe` the gate awaits no call. */
function onlyKeepsBooks({ check, on }: CheckRoute): boolean {
  return (
    ["progress", "verification", "stop", "gate"].includes(check) &&
    Object.keys(on).every((name) => name.startsWith("Post"))
  );
}

export const ASKING_ROUTES = ROUTES.filter((route) => !onlyKeepsBooks(route));

/** Stands in for the digest in the estimate of a stop request. */
export class StepCounter {
  readonly #steps = new Map<string | undefined, number>();

  hear({ hook_event_name: name, agent_id }: Pick<HookEvent, "hook_event_name" | "agent_id">): void {
    if (name === "UserPromptSubmit") this.#steps.clear();
    if (!name.startsWith("Post")) return;
    // The main agent answers for its subagents' steps too.
    for (const agent of new Set([undefined, agent_id])) this.#steps.set(agent, 1 + (this.#steps.get(agent) ?? 0));
  }

  addTo(asked: Asked[], agent: string | undefined): void {
    const tokens = STEP_TOKENS * Math.min(MOST_STEPS, this.#steps.get(agent) ?? 0);
    for (const request of asked) if (request.check === "stop") request.tokens += tokens;
  }
}
