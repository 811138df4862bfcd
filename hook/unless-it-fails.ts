/** The step's result, or `undefined` if it throws. It is for steps whose failure costs nothing worth telling of. */
export function unlessItFails<T>(step: () => T): T | undefined {
  try {
    return step();
  } catch {
    return undefined;
  }
}
