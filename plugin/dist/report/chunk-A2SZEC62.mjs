import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
import{b as s}from"./chunk-RKN3E56V.mjs";import{E as r,x as n}from"./chunk-VVUHQ6TH.mjs";var m=4e3,p=2e4,u=`
[\u2026 the middle is left out \u2026]
`,d=/\u001b\[[\d;]{0,40}m/g;function a(t){let{tool_response:e}=t.event,o=n(e)?e.persistedOutputPath:void 0,c=typeof o=="string"&&t.readFile(o)||s(t.event).text;return i(r(i(c,p).replace(d,"")).trim(),m)}function i(t,e){return(t.length>2*e?t.slice(0,e)+u+t.slice(-e):t).toWellFormed()}export{a};
