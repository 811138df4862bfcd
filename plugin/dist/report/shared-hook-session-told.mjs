import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
import{ga as o,la as i}from"./shared-errors.mjs";var r={name:"told",lasts:"session",shape:i(o),initial:[]};function m(s,t){let n=s.get(r);return n.includes(t)||s.set(r,[...n,t]),!n.includes(t)}export{m as a};
