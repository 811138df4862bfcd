import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
import{readFileSync as i,statSync as r}from"node:fs";var s=1024*1024;function o(e){let t=r(e);if(!t.isFile()||t.size>s)throw new Error("it must be a file of at most 1 MB");return{text:i(e,"utf8"),savedAt:t.mtimeMs}}export{o as a};
