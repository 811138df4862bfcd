import type { HookEvent } from "../claude-code/hook-event.ts";
import { mergeReplies, type Reply } from "../claude-code/reply.ts";
import { dispatch } from "../dispatch.ts";
import type { Environment } from "../environment.ts";
import { type DecisionModel, JevError } from "../jev/decision-model.ts";
import { maskSecrets } from "../redact/mask.ts";

/** Dispatches with a cassette's answers. A hook fails open, so the user is told of each miss: it would pass for safe. */
export async function playEvent(event: HookEvent, environment: Environment, path: string): Promise<Reply> {
  let message: string | undefined;
  const model: DecisionModel = {
    async ask(request) {
      const { player } = await import("./player.ts");
      try {
        return await player(path, { id: event.tool_use_id, places: environment.machine }).ask(request);
      } catch (error) {
        if (error instanceof JevError && error.kind === "cassette-miss") {
          message ??= `[jev] Cassette miss, so this was not checked. ${maskSecrets(error.message)}`;
        }
        throw error;
      }
    },
  };
  const reply = await dispatch(event, { ...environment, model });
  return environment.settings.observe ? reply : mergeReplies([reply, { message }]);
}
