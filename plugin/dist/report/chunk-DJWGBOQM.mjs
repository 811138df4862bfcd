import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
import{a as e,c as t,d as s,e as o,f as n,g as i}from"./chunk-UOVWDFZZ.mjs";import{k as p}from"./chunk-VVUHQ6TH.mjs";var r=i({kind:s(...p),passed:t,command:e,agent:o(e),outdated:o(t)}),l={name:"ledger",lasts:"session",shape:n(r),initial:[]};export{l as a};
