import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
import{a as o,b as r}from"./chunk-5V3YIPZR.mjs";import"./chunk-QWXMVWN7.mjs";import"./chunk-HQNVA2JM.mjs";import"./chunk-UOVWDFZZ.mjs";import"./chunk-N77ZHD56.mjs";import"./chunk-V7DD5KLH.mjs";import"./chunk-VVUHQ6TH.mjs";import"./chunk-262XKQZA.mjs";export{o as findCassettes,r as kindOf};
