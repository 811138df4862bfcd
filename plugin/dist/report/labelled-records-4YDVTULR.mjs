import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
import{a as o}from"./chunk-HVQ7A2QI.mjs";import"./chunk-L5E7GGFL.mjs";import"./chunk-OHT2DBRS.mjs";import"./chunk-TWJE64DH.mjs";import"./chunk-VVUHQ6TH.mjs";import"./chunk-262XKQZA.mjs";export{o as LabelledRecords};
