import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
import{a as o}from"./chunk-3TFGFGLI.mjs";import"./chunk-HXZ5TD7O.mjs";import"./chunk-OHT2DBRS.mjs";import"./chunk-V7DD5KLH.mjs";import"./chunk-VVUHQ6TH.mjs";import"./chunk-262XKQZA.mjs";export{o as LabelledRecords};
