import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
import{N as i}from"./shared-errors.mjs";var r=60;function e(n){return`\`${i(n.replace(/[\s`]+/g," "),r)}\``}function s(n,t){return`(${t} ${n[t]?.toFixed(2)})`}function g(n){return n.length>1?`${n.slice(0,-1).join(", ")} and ${n.at(-1)}`:n.join("")}export{e as a,s as b,g as c};
