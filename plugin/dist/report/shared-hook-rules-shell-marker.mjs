import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
import{b as c}from"./shared-hook-rules-shell-fed-arguments.mjs";var a=/(?<![^\s;&|)])#[ \t]*jev:intended(?![\w-]):?([^\n]*)$/;function d(e,n="bash"){let t=e.replaceAll(`\r
`,`
`).trim(),i=t.lastIndexOf(`
`)+1;if(!t.includes("jev:intended",i))return{command:t};let s=Math.max(i,c(t,n).codeEnd),r=a.exec(t.slice(s));return r?{command:t.slice(0,s+r.index).trim(),reason:(r[1]??"").trim()}:{command:t}}function m({command:e,reason:n}){let t=/^(?:true|:|\$true|);?$/.test(e)?/^(t-[\da-f]{8})\b:?(.*)$/s.exec(n??""):null;return t?{tripId:t[1]??"",reason:(t[2]??"").trim()}:void 0}export{d as a,m as b};
