import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
import{a as o,b as r}from"./chunk-SSMTCLKA.mjs";import"./chunk-QJDJA4VN.mjs";import"./chunk-YYPS65TV.mjs";import"./chunk-OHT2DBRS.mjs";import"./chunk-TWJE64DH.mjs";import"./chunk-VVUHQ6TH.mjs";import"./chunk-262XKQZA.mjs";export{o as arrowBatches,r as arrowTable};
