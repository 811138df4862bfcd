import { hash } from "node:crypto";
import { digestId } from "../../load/content-id.ts";

/**
 * A record's band is the first of these at which it fires, with its thresholds moved by `shift`, and the last band holds the
 * rest. Each gets its `share` of the draws, however few records it has.
 */
export const BANDS = [
  { shift: 0.1, share: 0.15 },
  { shift: 0, share: 0.25 },
  { shift: -0.15, share: 0.3 },
  { shift: -0.35, share: 0.15 },
  { shift: undefined, share: 0.15 },
];

/** This part of the draws ignores the bands, which keeps any one label from standing for too many records. */
const EVENLY = 0.2;

/** A label that stands for this many records can sway recall by itself. */
const MANY = 5;

const HASH_DIGITS = 12;

export interface Reviewable {
  id: string;
  key: string;
  position: number;
  band: number;
}

export interface Queued extends Reviewable {
  /** One over its chance in a single draw. */
  weight: number;
  rank: number;
}

export interface Queue {
  /** The same for the same records, so that a review session resumes the round of the one before. */
  round: string;
  records: Queued[];
}

/**
 * A number between 0 and 1 that is as good as random, yet the same for a record on every machine.
 * Stored labels rely on it, so it must never change.
 */
export function sampleHash(key: string): number {
  return (Number.parseInt(hash("sha256", `review ${key}`).slice(0, HASH_DIGITS), 16) + 0.5) / 16 ** HASH_DIGITS;
}

/**
 * Priority sampling: records queue by their sample hash times their weight. Wherever one stops, those ahead of the next
 * record's rank are a sample in which each had the chance `rank / weight`, so every review session may end at any time.
 */
export function drawQueue(reviewable: readonly Reviewable[]): Queue {
  const sizes = BANDS.map((_, band) => reviewable.filter((record) => record.band === band).length);
  const shares = BANDS.reduce((sum, { share }, band) => sum + (sizes[band] ? share : 0), 0);
  const weights = BANDS.map(({ share }, band) => {
    const chance = ((1 - EVENLY) * share) / shares / (sizes[band] as number) + EVENLY / reviewable.length;
    return Number((1 / chance).toPrecision(6));
  });
  const records = reviewable
    .map(({ id, key, position, band }) => {
      const weight = weights[band] as number;
      return { id, key, position, band, weight, rank: sampleHash(key) * weight };
    })
    .sort((left, right) => left.rank - right.rank);
  return { round: digestId(records.map(({ key, weight }) => `${key} ${weight}`).join()).slice(0, 12), records };
}

/**
 * Whether a slip of the finger to `fire` here would count as many misses. Until a label says how many records it stands
 * for, the rank tells, since that is about the number of draws so far.
 */
export function isWeighty({ band, weight, rank }: Queued, standsFor = weight / Math.max(1, rank)): boolean {
  const isFarSilent = band >= BANDS.length - 2;
  return isFarSilent && standsFor >= MANY;
}
