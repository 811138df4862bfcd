import { wordsOf } from "../words-of.ts";

const RUN = 3;

/** Whether a marker's reason repeats three words in a row of a prompt, or the whole of a shorter prompt. */
export function quotesUser(reason: string, prompts: readonly string[]): boolean {
  const said = ` ${wordsOf(reason).join(" ")} `;
  return prompts.map(wordsOf).some((words) => {
    const length = Math.min(RUN, words.length);
    return words.some(
      (_, at) => at + length <= words.length && said.includes(` ${words.slice(at, at + length).join(" ")} `),
    );
  });
}
