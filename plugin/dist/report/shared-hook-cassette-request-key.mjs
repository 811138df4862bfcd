import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
import{a as t}from"./shared-hook-jev-hash-questions.mjs";import{hash as r}from"node:crypto";function m(e){return`${o(e)} ${e.model}`}function o(e){return r("sha256",s(e),"base64")}function s({state:e,questions:n}){return JSON.stringify([t(n),e])}export{m as a,o as b,s as c};
