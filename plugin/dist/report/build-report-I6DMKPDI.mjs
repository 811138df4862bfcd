import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
import{za as o}from"./chunk-V7DD5KLH.mjs";import"./chunk-VVUHQ6TH.mjs";import"./chunk-262XKQZA.mjs";export{o as buildReport};
