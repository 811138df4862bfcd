import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
import{y as i}from"./chunk-VVUHQ6TH.mjs";var o=60;function e(n){return`\`${i(n.replace(/[\s`]+/g," "),o)}\``}function l(n,t){return`(${t} ${n[t]?.toFixed(2)})`}function s(n){return n.length>1?`${n.slice(0,-1).join(", ")} and ${n.at(-1)}`:n.join("")}export{e as a,l as b,s as c};
