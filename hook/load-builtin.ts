/**
 * One of Node's own modules, at the moment when it is needed. Importing `createRequire` for this would start Node's
 * module loader in every hook process. Node has `getBuiltinModule` from 20.16, and every bundle has a `require`.
 */
export const loadBuiltin: typeof process.getBuiltinModule = process.getBuiltinModule ?? require;
