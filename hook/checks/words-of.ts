/** In lower case, and with one spelling for accents and apostrophes. */
export function wordsOf(text: string): string[] {
  return (
    text
      .normalize("NFKC")
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+(?:['’]\p{L}+)?/gu)
      ?.map((word) => word.replace("’", "'")) ?? []
  );
}
