import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
import{a as o,b as t,f as r,g as e}from"./chunk-UOVWDFZZ.mjs";import{sa as i}from"./chunk-V7DD5KLH.mjs";var a={name:"notes",lasts:"session",shape:e({sincePrompt:t,recent:r(e({fingerprint:o,at:t}))}),initial:i()};export{a};
