import { isObject } from "../json.ts";

/** A test of stored data. A schema library would cost a hook process more time than all its work. */
export type Shape<T> = (value: unknown) => value is T;
export type TypeOf<S> = S extends Shape<infer T> ? T : never;

export const text: Shape<string> = (value) => typeof value === "string";
export const number: Shape<number> = (value) => typeof value === "number";
export const boolean: Shape<boolean> = (value) => typeof value === "boolean";

export function oneOf<const T>(...choices: readonly T[]): Shape<T> {
  return (value): value is T => choices.includes(value as T);
}

export function optional<T>(shape: Shape<T>): Shape<T | undefined> {
  return (value) => value === undefined || shape(value);
}

export function list<T>(item: Shape<T>): Shape<T[]> {
  return (value) => Array.isArray(value) && value.every(item);
}

export function fields<T extends object>(shapes: { [Key in keyof T]: Shape<T[Key]> }): Shape<T> {
  const members = Object.entries<Shape<unknown>>(shapes).map(([key, shape]) => ({ key, shape }));
  return (value): value is T => isObject(value) && members.every(({ key, shape }) => shape(value[key]));
}
