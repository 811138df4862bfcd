import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
import{$ as r,W as o}from"./shared-errors.mjs";var i={name:"told",lasts:"session",shape:r(o),initial:[]};function f(s,t){let n=s.get(i);return n.includes(t)||s.set(i,[...n,t]),!n.includes(t)}export{f as a};
