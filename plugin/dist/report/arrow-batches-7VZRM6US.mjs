import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
import{a as o,b as r}from"./chunk-2JS56637.mjs";import"./chunk-TMHVRQM6.mjs";import"./chunk-YYPS65TV.mjs";import"./chunk-OHT2DBRS.mjs";import"./chunk-V7DD5KLH.mjs";import"./chunk-VVUHQ6TH.mjs";import"./chunk-262XKQZA.mjs";export{o as arrowBatches,r as arrowTable};
