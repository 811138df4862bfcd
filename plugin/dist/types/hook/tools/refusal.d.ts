import * as z from "zod";
/** A tool's input cannot be used. It is thrown before anything is sent. */
export declare class Refusal extends Error {
}
export declare function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema>;
export declare function requireExactlyOne(given: Record<string, unknown>): void;
