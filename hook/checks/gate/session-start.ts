import { isNews } from "../../session/told.ts";
import type { CheckRun } from "../check-context.ts";

const NO_KEY =
  "[jev] No API key is set, so Jev is not asked and only the hard rules apply. " +
  "Set the plugin's api_key option under /plugin, or export TYPESAFE_API_KEY.";

/** It fires again on resume and after compaction, and the user needs telling only once. */
export const sessionStart: CheckRun = async (context) => {
  if (context.canAsk) return undefined;
  return context.update((session) => (isNews(session, "no-key") ? { message: NO_KEY } : undefined));
};
