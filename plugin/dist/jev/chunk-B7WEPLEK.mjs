import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
function e(n){return typeof n=="object"&&n!==null&&!Array.isArray(n)}export{e as a};
