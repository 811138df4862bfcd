import { type EventEntry, exchangesIn } from "../../../hook/cassette/entry.ts";
import { policyNamed } from "../../../hook/checks/definitions.ts";
import { loggedSettings, policyOf } from "../../replay/policy-settings.ts";
import { deviationAt, deviationsOf, limitFor, type Move, middleOf, topOf } from "./noise.ts";

/** In standard deviations, from the middle of a move. */
const REACH = 3;

type ThresholdsOn = (signal: string) => number[];

export interface Flip {
  /** In the old recording. */
  line: number;
  subject: string;
  from: string;
  to: string;
  /** The move that most likely caused it. Absent when no score moved. */
  moved?: Move & { beyond_noise: boolean };
  /** A request of this event had an answer, and now has an error. */
  unanswered?: true;
}

/** A flip with the moves that can have caused it. */
export type Suspected = Omit<Flip, "moved"> & { suspects: Move[] };

/** The moves that crossed a threshold. A policy has fixed limits too, so failing those it is any move. */
export function suspectsAmong(moves: readonly Move[], thresholdsOn: ThresholdsOn): Move[] {
  const moved = moves.filter(({ from, to }) => from !== to);
  const crossing = moved.filter(({ signal, from, to }) =>
    thresholdsOn(signal).some((value) => Math.min(from, to) <= value && value <= Math.max(from, to)),
  );
  return crossing.length > 0 ? crossing : moved;
}

/** How many of the scores lie so near a threshold that noise could have carried them across. */
export function countAtRisk(moves: readonly Move[], thresholdsOn: ThresholdsOn): number {
  const isAtRisk = (move: Move): boolean =>
    thresholdsOn(move.signal).some((value) => Math.abs(middleOf(move) - value) <= REACH * deviationAt(middleOf(move)));
  return moves.filter(isAtRisk).length;
}

export function thresholdsIn(entries: readonly EventEntry[]): ThresholdsOn {
  const requests = exchangesIn(entries).map(({ request }) => request);
  const decisions = entries.flatMap((entry) => entry.decisions);
  const scored = decisions.flatMap(({ signals, ...decided }) => {
    const policy = signals && policyOf({ ...decided, scored: true });
    return policy ? { policy: policyNamed(policy), signals, settings: loggedSettings(decided) } : [];
  });
  return (signal) =>
    scored
      .filter(({ signals }) => Object.hasOwn(signals, signal))
      .flatMap(({ policy, signals, settings }) => policy.thresholdsOn(signal, settings.bars, signals))
      .map(({ value }) => value / topOf(signal, requests));
}

/** A long cassette gives noise more chances, so the limit rises with the scores that were at risk. */
export function judgeFlips(flips: readonly Suspected[], atRisk: number): Flip[] {
  const limit = limitFor(Math.max(atRisk, flips.flatMap(({ suspects }) => suspects).length));
  const surprise = (move: Move): number => Math.abs(deviationsOf(move));
  return flips.map(({ suspects, ...flip }) => {
    const [cause] = suspects.toSorted((left, right) => surprise(right) - surprise(left));
    return { ...flip, moved: cause && { ...cause, beyond_noise: surprise(cause) > limit } };
  });
}

export function isBeyondNoise({ moved, unanswered }: Flip): boolean {
  return unanswered ?? moved?.beyond_noise ?? false;
}
