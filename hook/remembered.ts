const LONGEST_TEXT = 4096;
const MOST_TEXTS = 256;

/**
 * A pure function of text that keeps its latest results, in bounded memory. A command comes by before and after it
 * runs, and a prompt in every request of its turn. Callers share a result, so none may change it.
 */
export function remembered<T>(work: (text: string) => T): (text: string) => T {
  const results = new Map<string, T>();
  return (text) => {
    if (text.length > LONGEST_TEXT) return work(text);
    let result = results.get(text);
    if (result === undefined) {
      if (results.size >= MOST_TEXTS) results.clear();
      result = work(text);
      results.set(text, result);
    }
    return result;
  };
}
