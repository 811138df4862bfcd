import { on } from "node:events";
import { clearScreenDown, cursorTo, emitKeypressEvents, type Key } from "node:readline";
import { optionsInForce } from "../../../hook/options/settings-in-force.ts";
import type { Logs } from "../../load/load-logs.ts";
import { printDocument } from "../../output/present.ts";
import { describeQuestion, describeReviewEnd } from "../../render/messages/describe-review.ts";
import { isAt, recordsWhere, type StoredRecord } from "../../table/read-records.ts";
import type { Table } from "../../table/table.ts";
import { findTranscripts } from "../../transcripts/find-call.ts";
import type { LabelledCheck } from "../label.ts";
import { callContext } from "./call-context.ts";
import type { ReviewSession } from "./review-session.ts";
import { type ReviewOptions, startReview } from "./start-review.ts";

const ANSWER_KEYS = new Map<string | undefined, ["fire" | "quiet" | "skip", string]>([
  ["y", ["fire", "Last answer: yes."]],
  ["n", ["quiet", "Last answer: no."]],
  ["s", ["skip", "Skipped the last one."]],
]);

/** One query of a large log takes long enough to notice, so it fetches this many records. */
const FETCHED = 200;

/** `words` give the commands that it suggests the same logs and labels. */
export async function runReview(logs: Logs, options: ReviewOptions, words: string): Promise<void> {
  const transcripts = findTranscripts(process.env);
  const { review, savedIn } = await startReview(logs, options, transcripts);
  await ask(review, logs.table, options.check, transcripts);
  printDocument(describeReviewEnd(review.labelled, [...savedIn], words));
}

async function ask(
  review: ReviewSession,
  table: Table,
  check: LabelledCheck,
  transcripts: ReadonlyMap<string, string>,
): Promise<void> {
  const { stdin, stdout } = process;
  const { apiKey } = optionsInForce(process.env);
  const fetched = new Map<number, StoredRecord>();
  const show = async (notice: string, replace = true): Promise<void> => {
    const position = review.current?.position ?? Number.NaN;
    if (review.current && !fetched.has(position)) {
      const positions = review.upcoming(FETCHED).map((next) => next.position);
      for (const record of await recordsWhere(table, isAt(positions))) fetched.set(record.position, record);
    }
    const stored = fetched.get(position);
    const record = stored && { ...stored, context: await callContext(stored, transcripts, apiKey) };
    // The first question leaves the warnings above it in view.
    if (replace) {
      cursorTo(stdout, 0, 0);
      clearScreenDown(stdout);
    }
    const zone = table.zone.name ?? null;
    printDocument(
      describeQuestion({
        check,
        record,
        labelled: review.labelled.total,
        notice,
        zone,
        isAskingAgain: review.isAskingAgain,
      }),
    );
  };

  emitKeypressEvents(stdin);
  stdin.setRawMode(true);
  const keys = on(stdin, "keypress", { close: ["end"] }) as AsyncIterable<[string, Key]>;
  try {
    await show("", false);
    for await (const [, { name, ctrl, meta }] of keys) {
      if (ctrl ? name === "c" || name === "d" : name === "q") break;
      if (ctrl || meta) continue;
      const [answer, notice] = ANSWER_KEYS.get(name) ?? [];
      if (answer && notice && review.current) {
        review.answer(answer);
        await show(review.isAskingAgain ? "" : notice);
      } else if (name === "u" || name === "backspace") {
        await show(
          review.undo() ? "Took back the answer to this one." : "This review session has no answer to take back.",
        );
      }
    }
  } finally {
    stdin.setRawMode(false);
    stdin.pause();
  }
  stdout.write("\n");
}
