import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
import{b as n}from"./shared-hook-checks-result-result-text.mjs";import{g as r}from"./shared-errors.mjs";var m=260,s=new WeakMap;function c({state:e,questions:t}){let o=s.get(t)??n(JSON.stringify(t));return s.set(t,o),m+o+n(JSON.stringify(e))}var p=e=>e*r/1e6;export{c as a,p as b};
