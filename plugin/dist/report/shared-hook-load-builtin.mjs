import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
import{a as e}from"./shared-helpers.mjs";var o=process.getBuiltinModule??e;export{o as a};
