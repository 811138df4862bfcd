import type { Reply } from "../../claude-code/reply.ts";
import { originalsDirectory } from "../../log/data-directory.ts";
import { PROMPTS } from "../../session/prompts.ts";
import type { CheckContext, CheckRun } from "../check-context.ts";
import { finishedCall } from "../result/finished-call.ts";
import { tokensIn } from "../result/result-text.ts";
import { type Chunk, chunksOf } from "./chunks.ts";
import { type Cut, cut } from "./cut.ts";
import { type Filterable, filterableOf } from "./filterable.ts";
import { FILTERED, type FilteredOutput, hasRoom, withOutput } from "./filtered-outputs.ts";
import { originalName, outputShape } from "./output-shape.ts";
import { judgeChunks } from "./questions.ts";
import { recordRecovery } from "./recovery.ts";
import { filteredText } from "./wording.ts";

/** With the notice counted. A smaller saving is not worth the risk of a recovery read. */
const LEAST_SAVING = { tokens: 250, share: 0.2 };

/** Leaves out of a long result what Jev is sure is unrelated. Whatever goes wrong, the result passes whole. */
export const filter: CheckRun = async (context) => {
  const call = finishedCall(context);
  if (!call || (await recordRecovery(context, call)) || !context.canAsk) return undefined;
  if (call.readsSecret) {
    // Of the other tools, the filter passes over most results without a word.
    if (context.settings.filter_tools.includes(call.tool))
      await context.log({ decision: "withheld", subject: call.summary });
    return undefined;
  }
  const filterable = filterableOf(context, call);
  if (!filterable || call.summary.includes(originalsDirectory(context.machine.dataDirectory))) return undefined;
  const session = await context.read();
  const [requests, outputs] = [session.get(PROMPTS), session.get(FILTERED)];
  // To ask again is to want it whole.
  const name = context.beforeMasking("original", originalName);
  const isSame = ({ original, files }: FilteredOutput): boolean =>
    original.endsWith(name) || files.some((file) => filterable.files.includes(file));
  const chunks = chunksIn(context, filterable);
  if (requests.length === 0 || outputs.some(isSame) || !hasRoom(outputs) || chunks.length < 2) return undefined;

  const tokens = tokensIn(filterable.text);
  context.about = {
    subject: call.summary,
    fingerprint: call.fingerprint,
    tokens_offered: tokens,
    tokens_admitted: tokens,
  };
  const wanted = await judgeChunks(context, { requests, call: `${call.tool} ${call.summary}` }, chunks);
  const left = cut(chunks, wanted, filterable.layout);
  const reply = left && (await replace(context, call.fingerprint, name, filterable, left));
  if (!reply) await context.log({ decision: "unfiltered" });
  return reply;
};

/** Where they end depends on the length of each path in the text, which a cassette's placeholders change. */
function chunksIn(context: CheckContext, filterable: Filterable): Chunk[] {
  // A final newline ends the last line, and starts no other.
  const linesOf = (text = ""): string[] => text.replace(/\n$/, "").split("\n");
  const ranges = context.beforeMasking("chunks", (event) =>
    chunksOf(linesOf(outputShape(event)?.text)).map(({ from, to }) => ({ from, to })),
  );
  const lines = linesOf(filterable.text);
  return ranges.map(({ from, to }) => ({ from, to, text: lines.slice(from - 1, to).join("\n") }));
}

async function replace(
  context: CheckContext,
  fingerprint: string,
  name: string,
  { text, files, layout, replaced }: Filterable,
  { lines, firstLine, gaps }: Cut,
): Promise<Reply | undefined> {
  const original = `${originalsDirectory(context.machine.dataDirectory)}/${name}`;
  const output = { original, fingerprint, files, isRead: layout === "span", unseen: gaps };
  const emitted = filteredText(output);
  const tokens_admitted = tokensIn(lines.join("\n") + emitted);
  const saving = tokensIn(text) - tokens_admitted;
  if (saving < Math.max(LEAST_SAVING.tokens, LEAST_SAVING.share * tokensIn(text))) return undefined;

  // When only observing, Claude reads all of it, so there is nothing to save or to guard.
  const { observe } = context.settings;
  if (!observe) context.writeFile(original, text);
  return context.update((session) => {
    if (!observe) session.set(FILTERED, withOutput(session.get(FILTERED), output));
    session.log({ decision: "filtered", tokens_admitted, emitted });
    return { output: replaced(lines, firstLine), context: emitted };
  });
}
