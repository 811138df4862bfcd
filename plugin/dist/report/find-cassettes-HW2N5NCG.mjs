import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
import{a as o,b as r}from"./chunk-OJ2AXICR.mjs";import"./chunk-LW2MH7VZ.mjs";import"./chunk-HQNVA2JM.mjs";import"./chunk-UOVWDFZZ.mjs";import"./chunk-N77ZHD56.mjs";import"./chunk-TWJE64DH.mjs";import"./chunk-VVUHQ6TH.mjs";import"./chunk-262XKQZA.mjs";export{o as findCassettes,r as kindOf};
