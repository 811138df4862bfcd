/** Input that cannot be read, or a check that failed. The command exits 1 with this message alone. */
export declare class InputError extends Error {
}
/** Wrong usage. The command exits 2 with this message alone. */
export declare class UsageError extends Error {
}
