export type Json = null | boolean | number | string | readonly Json[] | JsonObject;
export type JsonObject = {
    readonly [key: string]: Json | undefined;
};
export declare function isObject(value: unknown): value is Record<string, unknown>;
/** The object that a text spells, or `undefined` for any other text. The parser's own message would quote it. */
export declare function objectIn(text?: string): Record<string, unknown> | undefined;
