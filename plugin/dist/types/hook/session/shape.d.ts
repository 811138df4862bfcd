/** A test of stored data. A schema library would cost a hook process more time than all its work. */
export type Shape<T> = (value: unknown) => value is T;
export type TypeOf<S> = S extends Shape<infer T> ? T : never;
export declare const text: Shape<string>;
export declare const number: Shape<number>;
export declare const boolean: Shape<boolean>;
export declare function oneOf<const T>(...choices: readonly T[]): Shape<T>;
export declare function optional<T>(shape: Shape<T>): Shape<T | undefined>;
export declare function list<T>(item: Shape<T>): Shape<T[]>;
export declare function fields<T extends object>(shapes: {
    [Key in keyof T]: Shape<T[Key]>;
}): Shape<T>;
