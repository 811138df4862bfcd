import type { JevRequest } from "../jev/decision-model.ts";
import { mapTextsBeside } from "../redact/map-texts.ts";
import { hasLeftOut, withoutKeyed } from "./left-out.ts";
import { hasPlaceholder } from "./places.ts";

/** The request with the recorded one's text wherever a cassette cannot give that text again. */
export function restored(request: JevRequest, recorded: JevRequest): JevRequest {
  const state = mapTextsBeside(request.state, recorded.state, (text, was) =>
    typeof was === "string" &&
    (hasLeftOut(text) || withoutKeyed(text) === withoutKeyed(was) || isCutElsewhere(text, was))
      ? was
      : text,
  );
  return { ...request, state };
}

/** A placeholder is not as long as the path that it stands for, so a cut falls in another place. */
function isCutElsewhere(text: string, was: string): boolean {
  if (!hasPlaceholder(was) || !(text + was).includes("…")) return false;
  const shared = Math.ceil(Math.min(text.length, was.length) / 3);
  return text.startsWith(was.slice(0, shared)) || text.endsWith(was.slice(-shared));
}
