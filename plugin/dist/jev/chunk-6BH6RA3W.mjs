import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
import{a as e}from"./chunk-3KHBIUQ7.mjs";var s=/[^ -~\u00a0-\u061b\u061d-\u200d\u2010-\u2027\u202f-\u2065\u206a-\uffff]/g,i={"\n":"\\n","\r":"\\r","	":"\\t"};function r(t){return t.replace(s,n=>i[n]??`\\u${n.charCodeAt(0).toString(16).padStart(4,"0")}`)}function c(t){process.stdout.write(`${r(t)}
`)}function d(t){process.stderr.write(`jev: ${r(e(t))}
`)}var o=class extends Error{};export{r as a,c as b,d as c,o as d};
