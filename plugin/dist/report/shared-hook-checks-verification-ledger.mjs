import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
import{Va as n,ga as e,ia as t,ja as s,ka as o,la as p,ma as i}from"./shared-errors.mjs";var a=i({kind:s(...n),passed:t,command:e,agent:o(e),outdated:o(t)}),d={name:"ledger",lasts:"session",shape:p(a),initial:[]};export{d as a};
