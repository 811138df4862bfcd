/** How long a hook waits for one answer. */
export const HOOK_TIMEOUT_MS = 1_500;
