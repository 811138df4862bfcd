const LONGEST_TEXT = 4096;
const MOST_TEXTS = 256;
const KEPT_MS = 30_000;

/**
 * A pure function of text that keeps its latest results. A command comes by before and after it runs, and a prompt in
 * every request of its turn. The texts are not yet masked, so a resident process forgets them soon. Callers share a
 * result, so none may change it.
 */
export function remembered<T>(work: (text: string) => T): (text: string) => T {
  const results = new Map<string, T>();
  let willForget = false;
  function forget(): void {
    results.clear();
    willForget = false;
  }
  return (text) => {
    if (text.length > LONGEST_TEXT) return work(text);
    let result = results.get(text);
    if (result === undefined) {
      if (results.size >= MOST_TEXTS) results.clear();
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
