import type { CheckRun } from "../check-context.ts";
import { AWAITED, TRIPS, tripId, tripsBesides } from "./trips.ts";

/** After a tool: logs what became of a call that was re-issued, or that the user was asked about. */
export const gateOutcome: CheckRun = async (context) => {
  const { tool_use_id, hook_event_name } = context.event;
  const isThisCall = ({ callId }: { callId: string }): boolean => callId === tool_use_id;
  if (!(await context.read()).get(AWAITED).some(isThisCall)) return undefined;

  return context.update((session) => {
    const awaited = session.get(AWAITED);
    const call = awaited.findLast(isThisCall);
    if (!call) return undefined;
    const { fingerprint } = call;
    session.set(
      AWAITED,
      awaited.filter((other) => !isThisCall(other)),
    );
    if (call.as === "ask") session.set(TRIPS, tripsBesides(session, fingerprint));
    const ran = hook_event_name === "PostToolUse" ? "reissue-ran" : "reissue-failed";
    session.log({ decision: call.as === "ask" ? "trip-approved" : ran, fingerprint, trip_id: tripId(fingerprint) });
    return undefined;
  });
};
