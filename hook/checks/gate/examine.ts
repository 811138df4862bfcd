import type { Reply } from "../../claude-code/reply.ts";
import { clip } from "../../redact/clip.ts";
import { maskSecrets } from "../../redact/mask.ts";
import type { Verdict } from "../../rules/verdict.ts";
import type { CheckContext } from "../check-context.ts";
import { readCall } from "./call.ts";
import { judge } from "./judge.ts";
import { matchedPart } from "./matched-part.ts";
import { openTrips } from "./trips.ts";
import { Tripwire } from "./tripwire.ts";
import { ruleCause } from "./wording.ts";

/** A call that was not plainly skipped: markers and open trips first, then the hard rules, and Jev last. */
export async function examine(context: CheckContext, verdict: Verdict): Promise<Reply | undefined> {
  const call = context.beforeMasking("call", (event) => readCall(event, context.machine));
  const reason = maskSecrets(verdict.reason);
  const prefilter = clip(reason, 200);
  const rule = verdict.verdict === "trip" ? verdict.rule : undefined;
  const matched =
    rule && context.beforeMasking("matched", (event) => matchedPart(event, rule, context.machine, context.settings));
  context.about = { fingerprint: call.fingerprint, subject: call.summary, matched, prefilter, rule: verdict.rule };

  const before = await context.read();
  if (rule || call.marker || openTrips(before).some((trip) => trip.fingerprint === call.fingerprint)) {
    const reply = await context.update((session) => {
      const tripwire = new Tripwire(context, session, call);
      const policy = { mode: context.settings.gate };
      const met = tripwire.meet(rule);
      return met ?? (rule && tripwire.open({ source: "pattern", rule, cause: ruleCause(rule, reason) }, { policy }));
    });
    if (reply) return reply;
  }

  if (verdict.verdict === "skip") {
    context.about = {};
    return context.logSkip(verdict.rule);
  }
  if (context.canAsk) return judge(context, call, before);
  await context.log({ decision: "unjudged" });
  return undefined;
}
