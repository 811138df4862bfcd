import { on } from "node:events";
import { clearScreenDown, cursorTo, emitKeypressEvents, type Key } from "node:readline";
import { UsageError } from "../errors.ts";
import type { LabelledCheck } from "../labels/label.ts";
import type { Sitting } from "../labels/review/review-session.ts";
import { type SittingOptions, startSitting } from "../labels/review/start-review.ts";
import { callContext, findTranscripts } from "../labels/review/transcripts.ts";
import { STDIN } from "../load/log-file.ts";
import { describeQuestion, describeSitting } from "../render/messages/describe-review.ts";
import { readRecords, type StoredRecord } from "../table/read-records.ts";
import type { LogStore } from "../table/table.ts";
import { type LabelOptions, labelArguments } from "./label-options.ts";
import { type LogOptions, logArguments, withLogs } from "./log-options.ts";
import { printDocument, warn } from "./output.ts";

const ANSWER_KEYS = new Map<string | undefined, ["fire" | "quiet" | "skip", string]>([
  ["y", ["fire", "Last answer: yes."]],
  ["n", ["quiet", "Last answer: no."]],
  ["s", ["skip", "Skipped the last one."]],
]);

/** One query of a large log takes long enough to notice, so it fetches this many records. */
const FETCHED = 200;

export async function runReview(
  patterns: string[],
  options: LogOptions & LabelOptions & Pick<SittingOptions, "check">,
): Promise<void> {
  if (!process.stdin.isTTY || !process.stdout.isTTY || patterns.includes(STDIN)) {
    throw new UsageError(
      "review takes its answers from the keyboard, so run it in a terminal, with no pipe. " +
        'Labels made elsewhere go to "jev-report tune --labels FILE".',
    );
  }
  await withLogs(patterns, { ...options, withText: true }, async (logs) => {
    const transcripts = findTranscripts(process.env);
    const { sitting, savedIn } = await startSitting(logs, options, warn, transcripts);
    await ask(sitting, logs.store, options.check, transcripts);
    const words = [logArguments(patterns, options), labelArguments(options)].filter(Boolean).join(" ");
    printDocument(describeSitting(sitting.labelled, [...savedIn], words));
  });
}

async function ask(
  sitting: Sitting,
  store: LogStore,
  check: LabelledCheck,
  transcripts: ReadonlyMap<string, string>,
): Promise<void> {
  const { stdin, stdout } = process;
  const fetched = new Map<number, StoredRecord>();
  const show = async (notice: string, replace = true): Promise<void> => {
    const position = sitting.current?.position ?? Number.NaN;
    if (sitting.current && !fetched.has(position)) {
      const positions = sitting.upcoming(FETCHED).map((next) => next.position);
      for (const record of await readRecords(store, positions)) fetched.set(record.position, record);
    }
    const stored = fetched.get(position);
    const record = stored && { ...stored, context: await callContext(stored, transcripts) };
    // The first question leaves the warnings above it in view.
    if (replace) {
      cursorTo(stdout, 0, 0);
      clearScreenDown(stdout);
    }
    const zone = store.zone.name ?? null;
    printDocument(describeQuestion({ check, record, labelled: sitting.labelled.total, notice, zone }));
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
      if (answer && notice && sitting.current) {
        sitting.answer(answer);
        await show(notice);
      } else if (name === "u" || name === "backspace") {
        await show(sitting.undo() ? "Took back the answer to this one." : "This sitting has no answer to take back.");
      }
    }
  } finally {
    stdin.setRawMode(false);
    stdin.pause();
  }
  stdout.write("\n");
}
