import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
import"./chunk-X75PSCFP.mjs";var c=async e=>{if(!e.canAsk)return;let[n,r]=["memory","catalog"].map(a=>e.readFile(`${e.machine.dataDirectory}/${a}.jsonl`));if(!n&&!r)return;let{selectHints:t}=await import("./select-hints-I4MTA5VS.mjs");return t(e,{memory:n,catalog:r})};export{c as hints};
