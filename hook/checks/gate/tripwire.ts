import type { Reply } from "../../claude-code/reply.ts";
import type { Draft } from "../../log/finish-record.ts";
import { isHardRule } from "../../rules/hard-rules.ts";
import { APPROVALS } from "../../session/approvals.ts";
import { PROMPTS } from "../../session/prompts.ts";
import type { Transaction } from "../../session/transaction.ts";
import type { CheckContext } from "../check-context.ts";
import type { Call } from "./call.ts";
import { quotesUser } from "./quotes-user.ts";
import { AWAITED, MOST_TRIPS, openTrips, TRIPS, type Trip, tripId, tripsBesides } from "./trips.ts";
import { SHORTEST_REASON, tripText, type WayOut } from "./wording.ts";

/** In these permission modes nobody is there to ask. */
export function askOrDeny({ event }: CheckContext): "ask" | "deny" {
  return event.permission_mode === "dontAsk" || event.permission_mode === "bypassPermissions" ? "deny" : "ask";
}

/** The life of a trip, as one call meets it under the session's lock. */
export class Tripwire {
  constructor(
    private readonly context: CheckContext,
    private readonly session: Transaction,
    private readonly call: Call,
  ) {}

  /** Answers a marker or an open trip. `undefined` means that the call is still to be decided. */
  meet(rule: string | undefined): Reply | undefined {
    const { marker, fingerprint } = this.call;
    const isShort = marker !== undefined && [...marker.reason].length < SHORTEST_REASON;
    if (isShort) this.session.log({ decision: "marker-short", affirmation: marker.reason, trip_id: marker.tripId });
    const answer = marker && !isShort ? this.#answer(marker.reason) : undefined;
    if (answer && marker?.tripId) return this.#affirm(marker.tripId, answer);

    // A trip ends when its rule is lifted or removed, and gives way to a rule that has been added since.
    const trip = openTrips(this.session).find((open) => open.fingerprint === fingerprint && open.rule === rule);
    if (!trip) {
      if (answer) this.session.log({ decision: "marker-unmatched", affirmation: answer.affirmation });
      return undefined;
    }
    const given = answer ?? trip.affirmed;
    if (!given || this.#wayOut(rule) !== "marker") return this.#stop(trip, { decision: "trip-repeat" });
    // An answer is good for one call. The trip stays open, so that a retry with the same marker passes too.
    this.#keep(trip, undefined);
    this.#await("reissue");
    this.session.log({ decision: "reissue", ...tripFields(trip), ...given });
    return {};
  }

  open(why: Pick<Trip, "source" | "rule" | "cause">, evidence: Partial<Draft> = {}): Reply {
    const trip = { ...why, fingerprint: this.call.fingerprint, at: this.session.now, affirmed: undefined };
    // An observed trip stops nothing, so there is nothing to answer or to repeat.
    if (!this.context.settings.observe) {
      this.session.set(TRIPS, [...tripsBesides(this.session, trip.fingerprint), trip].slice(-MOST_TRIPS));
    }
    return this.#stop(trip, { decision: "trip", ...evidence });
  }

  #affirm(id: string, affirmed: NonNullable<Trip["affirmed"]>): Reply {
    const trip = openTrips(this.session).find((open) => tripId(open.fingerprint) === id);
    if (trip && this.#wayOut(trip.rule) === "marker") {
      this.#keep(trip, affirmed);
      this.session.log({ decision: "affirm", ...tripFields(trip), ...affirmed });
    } else {
      const { affirmation } = affirmed;
      this.session.log({ decision: "affirm-unmatched", fingerprint: undefined, trip_id: id, affirmation });
    }
    return {};
  }

  #keep({ fingerprint }: Trip, affirmed: Trip["affirmed"]): void {
    const trips = openTrips(this.session).map((open) =>
      open.fingerprint === fingerprint ? { ...open, affirmed } : open,
    );
    this.session.set(TRIPS, trips);
  }

  #stop(trip: Trip, draft: Draft): Reply {
    const wayOut = this.#wayOut(trip.rule);
    const channel = wayOut === "ask" ? "ask" : "deny";
    const reason = tripText(this.call, trip, wayOut, draft.decision === "trip-repeat");
    if (channel === "ask" && !this.context.settings.observe) this.#await("ask");
    this.session.log({ ...draft, ...tripFields(trip), channel, emitted: reason });
    return { permission: { decision: channel, reason } };
  }

  /** A marker must not overrule a `stop` rule or a user who was asked, nor let the agent switch off what watches it. */
  #wayOut(rule: string | undefined): WayOut {
    if (rule !== undefined && !isHardRule(rule)) return "none";
    const { gate, ask_on_trip } = this.context.settings;
    if ((gate === "enforce" || ask_on_trip) && askOrDeny(this.context) === "ask") return "ask";
    return gate === "enforce" || rule === "jev-disable" ? "none" : "marker";
  }

  #answer(reason: string): NonNullable<Trip["affirmed"]> {
    // A plan and a question are the agent's own words, however the user took them.
    const answers = this.session.get(APPROVALS).flatMap(({ kind, text }) => (kind === "answer" ? text : []));
    const verified = quotesUser(reason, [...this.session.get(PROMPTS), ...answers]);
    return { affirmation: reason, marker_check: verified ? "verified" : "unverified" };
  }

  #await(as: "reissue" | "ask"): void {
    const callId = this.context.event.tool_use_id;
    if (!callId) return;
    const awaited = [...this.session.get(AWAITED), { callId, fingerprint: this.call.fingerprint, as }];
    this.session.set(AWAITED, awaited.slice(-MOST_TRIPS));
  }
}

function tripFields({ fingerprint, source, rule }: Trip): Partial<Draft> {
  return { fingerprint, trip_id: tripId(fingerprint), source, rule };
}
