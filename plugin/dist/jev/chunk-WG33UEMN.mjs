import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
import{a as i}from"./chunk-B7WEPLEK.mjs";var f=12;function c(t,r){if(!r||r.length<f)return t;let e=n=>typeof n=="string"?n.replaceAll(r,"[REDACTED:jev-key]"):Array.isArray(n)?n.map(e):i(n)?Object.fromEntries(Object.entries(n).map(([o,u])=>[e(o),e(u)])):n;return e(t)}export{c as a};
