import type { Reply } from "../../claude-code/reply.ts";
import { yesOrNo } from "../../jev/decision-model.ts";
import { PROMPTS, requestIn } from "../../session/prompts.ts";
import { isNews } from "../../session/told.ts";
import { askAboutEach } from "../ask-all.ts";
import type { CheckContext } from "../check-context.ts";
import { isScheduled } from "../prompt/scheduled.ts";
import { tokensIn } from "../result/result-text.ts";
import { badLinesText, type Hint, type HintFile, readHints } from "./hint-files.ts";
import { shortlist } from "./shortlist.ts";

const PER_REQUEST = 16;
const MOST_HINTS = 6;
/** Lower than `auto`, since a needless hint costs only its few tokens. */
const RELEVANT = 0.7;

const HEADINGS: Record<HintFile, string> = {
  memory: "[jev] A classifier finds these saved notes relevant to this prompt:",
  catalog: "[jev] A classifier finds these listed capabilities relevant to this prompt:",
};

const question = (name: string) =>
  yesOrNo(
    `\`${name}\` is a saved note, or describes a tool or skill. Would knowing it help a coding agent with \`request\`? A short \`request\` may refer to \`earlier_requests\`.`,
    "It is a fact, decision or preference that applies to this work, or a capability that does a part of it.",
    "It is about other work, or only shares some words with the request.",
  );

/** Adds the notes and capabilities that bear on a prompt. Each is judged by itself, so none can veto another. */
export async function selectHints(
  context: CheckContext,
  textOf: (hintFile: HintFile) => string | undefined,
): Promise<Reply | undefined> {
  const request = requestIn(context.event.prompt);
  if (!request) return undefined;
  const { hints, faults } = context.beforeMasking("hints", () => {
    const files = (["memory", "catalog"] as const).map((hintFile) => ({
      hintFile,
      ...readHints(hintFile, textOf(hintFile)),
    }));
    const all = files.flatMap((file) => file.hints);
    return {
      hints: shortlist(all, request),
      faults: files.flatMap(({ hintFile, badLines }) => (badLines.length > 0 ? { hintFile, badLines } : [])),
    };
  });
  const session = await context.read();
  if (isScheduled(context, session, request)) return undefined;
  const earlier_requests = session.get(PROMPTS).filter((prompt) => prompt !== request);

  const about = { earlier_requests, request };
  const inquiry = { about, items: hints, perRequest: PER_REQUEST, question };
  const { answers, requireAll } = await askAboutEach(context, inquiry);
  const chosen = answers
    .map((answer, place) => ({ place, score: answer?.type === "noul" ? answer.noul : 0 }))
    .filter(({ score }) => score >= RELEVANT)
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_HINTS)
    .flatMap(({ place }) => hints[place] ?? []);
  if (chosen.length === 0) requireAll();

  const emitted = hintText(chosen) || undefined;
  const problems = faults.map(({ hintFile, badLines }) => badLinesText(hintFile, badLines));
  return context.update((session) => {
    if (hints.length > 0) {
      session.log({ decision: emitted ? "hinted" : "no-hint", tokens_admitted: tokensIn(emitted ?? ""), emitted });
    }
    return { context: emitted, message: problems.filter((problem) => isNews(session, problem)).join("\n") };
  });
}

function hintText(chosen: readonly Hint[]): string {
  return Object.entries(HEADINGS)
    .flatMap(([hintFile, heading]) => {
      const lines = chosen.filter((hint) => hint.hintFile === hintFile).map((hint) => `- ${hint.text}`);
      return lines.length > 0 ? [heading, ...lines] : [];
    })
    .join("\n");
}
