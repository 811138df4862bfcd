import { createRequire } from "node:module";

// The proxy agent depends on a CommonJS package, which in an ES module bundle reaches Node's built-ins only through a
// global `require`. Providing it here, rather than atop every bundle, costs nothing to those who use no proxy.
globalThis.require ??= createRequire(import.meta.url);
