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

function wordsOf(text: string): string[] {
  return (
    text
      .normalize("NFKC")
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+(?:['’]\p{L}+)?/gu)
      ?.map((word) => word.replace("’", "'")) ?? []
  );
}
