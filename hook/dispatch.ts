import { CheckContext, type CheckRun } from "./checks/check-context.ts";
import { Deadline } from "./checks/deadline.ts";
import type { HookEvent } from "./claude-code/hook-event.ts";
import { mergeReplies, type Reply } from "./claude-code/reply.ts";
import type { Environment } from "./environment.ts";
import { JevError, needsUser } from "./jev/decision-model.ts";
import { errorFields } from "./log/error-fields.ts";
import { maskSecrets } from "./redact/mask.ts";
import { type CheckRoute, ROUTES, takes } from "./routes.ts";
import { isNews } from "./session/told.ts";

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
        return logFailure(aftermath, error).catch(() => undefined);
      }
    }),
  );
  deadline?.cancel();
  return environment.settings.observe ? {} : mergeReplies(replies);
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

function logFailure(context: CheckContext, error: unknown): Promise<Reply | undefined> {
  return context.update((session) => {
    session.log(errorFields(error));
    if (!(error instanceof JevError && needsUser(error) && isNews(session, error.kind))) return undefined;
    return { message: `[jev] Only the hard rules are at work until this is fixed: ${maskSecrets(error.message)}` };
  });
}
