import { type Session, slot } from "../../session/session.ts";
import { fields, list, number, oneOf, optional, type TypeOf, text } from "../../session/shape.ts";

const OPEN_MS = 30 * 60_000;
export const MOST_TRIPS = 20;

const TRIP = fields({
  fingerprint: text,
  at: number,
  source: oneOf("pattern", "model"),
  /** A hard rule, or the id of a `stop` rule. */
  rule: optional(text),
  /** Why it tripped, in the words that Claude was given. */
  cause: text,
  /** A sidecar's answer, until the call comes again. */
  affirmed: optional(fields({ affirmation: text, marker_check: oneOf("verified", "unverified") })),
});

export type Trip = TypeOf<typeof TRIP>;

export const TRIPS = slot({ name: "trips", lasts: "session", shape: list(TRIP), initial: [] });

/** Tripped calls that were let through or put to the user. Whether they ran shows after the tool. */
export const AWAITED = slot({
  name: "awaited",
  lasts: "session",
  shape: list(fields({ callId: text, fingerprint: text, as: oneOf("reissue", "ask") })),
  initial: [],
});

export function tripId(fingerprint: string): string {
  return `t-${fingerprint.slice(0, 8)}`;
}

export function openTrips(session: Session): Trip[] {
  return session.get(TRIPS).filter((trip) => session.now - trip.at <= OPEN_MS);
}

export function tripsBesides(session: Session, fingerprint: string): Trip[] {
  return openTrips(session).filter((trip) => trip.fingerprint !== fingerprint);
}
