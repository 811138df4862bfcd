import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
import{Ua as n,fa as e,ha as t,ia as s,ja as o,ka as p,la as i}from"./shared-errors.mjs";var a=i({kind:s(...n),passed:t,command:e,agent:o(e),outdated:o(t)}),d={name:"ledger",lasts:"session",shape:p(a),initial:[]};export{d as a};
