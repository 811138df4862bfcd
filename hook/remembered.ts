const LONGEST_TEXT = 64_000;
const MOST_TEXTS = 256;
const MOST_CHARACTERS = 1_000_000;
const KEPT_MS = 30_000;

/**
 * A pure function of text that keeps its latest results. A command comes by before and after it runs, a prompt in
 * every request of its turn, and a tool's result in several checks. The texts are not yet masked, so a resident process
 * forgets them soon. Callers share a result, so none may change it.
 */
export function remembered<T>(work: (text: string) => T): (text: string) => T {
  const results = new Map<string, T>();
  let characters = 0;
  let willForget = false;
  function clear(): void {
    results.clear();
    characters = 0;
  }
  function forget(): void {
    clear();
    willForget = false;
  }
  return (text) => {
    if (text.length > LONGEST_TEXT) return work(text);
    let result = results.get(text);
    if (result === undefined) {
      if (results.size >= MOST_TEXTS || characters >= MOST_CHARACTERS) clear();
      characters += text.length;
      if (!willForget) setTimeout(forget, KEPT_MS).unref();
      willForget = true;
      // A piece cut from a long text keeps all of that text in memory. This copy does not.
      const copy = ` ${text}`.slice(1);
      result = work(copy);
      results.set(copy, result);
    }
    return result;
  };
}
