import { existsSync } from "node:fs";
import { InputError } from "../../errors.ts";
import type { Logs } from "../../load/load-logs.ts";
import { warn } from "../../output/present.ts";
import { appendLabel, requireWritable } from "../append-label.ts";
import { findLabels, labelsBeside } from "../find-labels.ts";
import type { LabelledCheck } from "../label.ts";
import { loadLabels } from "../load-labels.ts";
import { drawQueue, type Reviewable } from "./draw-queue.ts";
import { findReviewable } from "./find-reviewable.ts";
import { ReviewSession } from "./review-session.ts";

export interface ReviewOptions {
  check: LabelledCheck;
  /** All are read, and answers go to the last. Without any, each answer goes beside its record's log. */
  labels?: readonly string[];
  /** The demo's logs are part of the package, so nothing is saved beside them. */
  demo?: boolean;
}

/** `savedIn` fills with the files that answers have gone to. */
export async function startReview(
  { table, input }: Logs,
  { check, labels: named = [], demo }: ReviewOptions,
  transcripts: ReadonlyMap<string, string>,
): Promise<{ review: ReviewSession; savedIn: Set<string> }> {
  const { reviewable, withoutText } = await findReviewable(table, check, transcripts);
  const why =
    "a redacted log holds none, and one written with privacy: digest needs this machine's transcript of the call";
  if (reviewable.length === 0) {
    throw new InputError(
      withoutText > 0
        ? `The ${check} decisions in these logs have no text to judge them by: ${why}.`
        : `These logs hold no scored ${check} decision. Try another --check, or "jev-report review --demo".`,
    );
  }
  if (withoutText > 0) warn(`Leaving out ${withoutText} of the ${check} decisions, which have no text: ${why}.`);

  const besideLog = labelsBeside(input);
  const fileFor = ({ position }: Reviewable): string | undefined =>
    named.at(-1) ?? (demo ? undefined : besideLog(position));
  for (const path of new Set(reviewable.map(fileFor))) if (path) requireWritable(path);

  // Only the file that is written to may be new. One that cannot be read must not be added to, so all count as named.
  const files = (demo && named.length === 0 ? [] : findLabels(input, named))
    .filter(({ path }) => path !== named.at(-1) || existsSync(path))
    .map(({ path }) => ({ path, named: true }));
  const savedIn = new Set<string>();
  const { sample } = await loadLabels(table, files, warn);
  const review = new ReviewSession(drawQueue(reviewable), sample, (line, record) => {
    const path = fileFor(record);
    if (!path) return;
    appendLabel(path, line);
    savedIn.add(path);
  });
  return { review, savedIn };
}
