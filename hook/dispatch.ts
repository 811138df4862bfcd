import { CheckContext, type CheckRun } from "./checks/check-context.ts";
import { Deadline } from "./checks/deadline.ts";
import type { HookEvent } from "./claude-code/hook-event.ts";
import { mergeReplies, type Reply } from "./claude-code/reply.ts";
import type { Environment } from "./environment.ts";
import { JevError } from "./jev/decision-model.ts";
import { errorFields } from "./log/error-fields.ts";
import { type CheckRoute, ROUTES, takes } from "./routes.ts";

/** One event in, one reply out. A check that throws or runs late is logged, and the others are still heard. */
export async function dispatch(event: HookEvent, environment: Environment, routes = ROUTES): Promise<Reply> {
  const taken = routes.filter((route) => takes(route, event, environment.settings));
  if (taken.length === 0) return {};
  // All are loaded before any starts, so that they reach the session in route order whichever loads first.
  const runs = await Promise.all(taken.map(load));
  const deadline = environment.untimed ? undefined : new Deadline();
  const replies = await Promise.all(
    runs.map(async ({ check, run }) => {
      const context = new CheckContext(check, event, environment, deadline);
      try {
        return await (deadline ? Promise.race([deadline.passed, run(context)]) : run(context));
      } catch (error) {
        const aftermath = new CheckContext(check, event, environment);
        aftermath.about = context.about;
        await aftermath.log(errorFields(error)).catch(() => {});
        environment.onFailure?.(check, error);
        if (!isUnguardedCall(check, error)) return undefined;
        return {
          context: `[jev] This ${event.tool_name} call went unchecked by the ${check}. ${(error as Error).message}`,
        };
      }
    }),
  );
  deadline?.cancel();
  const reply = mergeReplies(replies);
  if (!environment.settings.observe) return reply;
  // What is said at the start is about the set-up, and a trial without a key would log nothing of use.
  return event.hook_event_name === "SessionStart" ? { message: reply.message } : {};
}

/** Even a module that is already loaded takes a dynamic import longer than most checks take. */
const loaded = new WeakMap<CheckRoute, CheckRun>();

async function load(route: CheckRoute): Promise<{ check: CheckRoute["check"]; run: CheckRun }> {
  const { check } = route;
  try {
    const run = loaded.get(route) ?? (await route.load());
    loaded.set(route, run);
    return { check, run };
  } catch (error) {
    return { check, run: () => Promise.reject(error) };
  }
}

/** The firewall refuses just what looks like a leak or an attack, so a guard's silence must not pass for a clean result. */
export function isUnguardedCall(check: string, error: unknown): boolean {
  return error instanceof JevError && error.kind === "firewall" && (check === "gate" || check === "screen");
}
