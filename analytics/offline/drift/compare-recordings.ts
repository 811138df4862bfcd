import { type CassetteEntry, isEvent } from "../../../hook/cassette/entry.ts";
import type { Cassette } from "../../../hook/cassette/read-cassette.ts";
import { requestKey } from "../../../hook/cassette/request-key.ts";
import { hashQuestions } from "../../../hook/jev/hash-questions.ts";
import { toSignals } from "../../../hook/jev/signals.ts";
import { changeBetween, isSeen, subjectOf } from "../cassettes/describe-entry.ts";
import { countAnswers, type ProvenanceCounts } from "../cassettes/provenance.ts";
import {
  countAtRisk,
  type Flip,
  isBeyondNoise,
  judgeFlips,
  type Suspected,
  suspectsAmong,
  thresholdsIn,
} from "./flips.ts";
import { type Move, topOf } from "./noise.ts";
import { type AnsweredRequest, answeredIn, pairAnswers, pairEntries } from "./pair-recordings.ts";
import { type SignalDrift, signalDrifts } from "./signal-drift.ts";

export interface Side {
  /** The versions that answered. */
  models: string[];
  answers: ProvenanceCounts;
}

export interface Drift {
  schema: 1;
  old: Side;
  new: Side;
  /** Distinct requests with an answer on both sides, those of them in other words, and those with no new answer. */
  compared: number;
  reworded: number;
  unmatched: number;
  drifted: string[];
  signals: SignalDrift[];
  /** The changes of decision that somebody would see, and how many of them noise does not explain. */
  flips: Flip[];
  flips_beyond_noise: number;
}

export function compareRecordings(old: Pick<Cassette, "entries" | "lines">, fresh: readonly CassetteEntry[]): Drift {
  const distinctMoves: Move[] = [];
  const compared = new Set<string>();
  const suspected: Suspected[] = [];
  let reworded = 0;
  let atRisk = 0;

  const partners = pairEntries(old.entries, fresh);
  for (const [index, entry] of old.entries.entries()) {
    const partner = partners[index];
    if (!partner) continue;
    const ownMoves: Move[] = [];
    for (const [before, after] of pairAnswers(entry, partner)) {
      const moves = movesBetween(before, after, entry);
      ownMoves.push(...moves);
      // A request that came again was mostly answered from memory, so it is no second sample.
      const key = requestKey(before.request);
      if (compared.has(key)) continue;
      compared.add(key);
      if (hashQuestions(before.request.questions) !== hashQuestions(after.request.questions)) reworded++;
      distinctMoves.push(...moves);
    }
    if (!isEvent(entry) || !isEvent(partner)) continue;
    const thresholdsOn = thresholdsIn([entry, partner]);
    atRisk += countAtRisk(ownMoves, thresholdsOn);
    const change = changeBetween(entry, partner);
    if (!change || !isSeen(entry, partner)) continue;
    suspected.push({
      line: old.lines[index] ?? 0,
      subject: subjectOf(entry),
      ...change,
      unanswered: lostAnAnswer(entry, partner) || undefined,
      suspects: suspectsAmong(ownMoves, thresholdsOn),
    });
  }

  const asked = new Set(old.entries.flatMap(answeredIn).map(({ request }) => requestKey(request)));
  const [signals, flips] = [signalDrifts(distinctMoves), judgeFlips(suspected, atRisk)];
  return {
    schema: 1,
    old: sideOf(old.entries),
    new: sideOf(fresh),
    compared: compared.size,
    reworded,
    unmatched: asked.size - compared.size,
    drifted: signals.filter(({ verdict }) => verdict !== "noise").map(({ signal }) => signal),
    signals,
    flips,
    flips_beyond_noise: flips.filter(isBeyondNoise).length,
  };
}

function movesBetween(before: AnsweredRequest, after: AnsweredRequest, entry: CassetteEntry): Move[] {
  const scores = scoresOf(after);
  return [...scoresOf(before)].flatMap(([name, from]) => {
    const to = scores.get(name);
    // The questions that a tool asks, and those numbered by chunk or candidate, are too many to list one by one.
    const signal = isEvent(entry) ? name.replace(/\d+/g, "#") : entry.tool;
    return to === undefined ? [] : [{ signal, from, to }];
  });
}

function scoresOf({ request, reply }: AnsweredRequest): Map<string, number> {
  const signals = Object.entries(toSignals(reply.answers));
  return new Map(signals.map(([signal, score]) => [signal, score / topOf(signal, [request])]));
}

function lostAnAnswer(before: CassetteEntry, after: CassetteEntry): boolean {
  const errors = ({ exchanges }: CassetteEntry): number => exchanges.filter(({ error }) => error).length;
  return errors(after) > errors(before) && answeredIn(after).length < answeredIn(before).length;
}

function sideOf(entries: readonly CassetteEntry[]): Side {
  const models = new Set(entries.flatMap(answeredIn).map(({ reply }) => reply.model));
  return { models: [...models].sort(), answers: countAnswers(entries) };
}
