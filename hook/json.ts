import { unlessItFails } from "./unless-it-fails.ts";

export type Json = null | boolean | number | string | readonly Json[] | JsonObject;
export type JsonObject = { readonly [key: string]: Json | undefined };

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The object that a text spells, or `undefined` for any other text. The parser's own message would quote it. */
export function objectIn(text = ""): Record<string, unknown> | undefined {
  const value: unknown = unlessItFails(() => JSON.parse(text));
  return isObject(value) ? value : undefined;
}
