/** The step's result, or `undefined` if it throws. It is for steps whose failure costs nothing worth telling of. */
export function unlessItFails<T>(step: () => T): T | undefined {
  try {
    return step();
  } catch {
    return undefined;
  }
}

/** Whether the step ran to its end. `onFailure` hears why it did not. */
export function succeeds(step: () => void, onFailure?: (error: unknown) => void): boolean {
  try {
    step();
    return true;
  } catch (error) {
    onFailure?.(error);
    return false;
  }
}
