/** A rough count of Claude's tokens in a text. Hooks are not told the real one. */
export function tokensIn(text: string): number {
  return Math.ceil(text.length / 4);
}
