import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
import{za as o}from"./chunk-TWJE64DH.mjs";import"./chunk-VVUHQ6TH.mjs";import"./chunk-262XKQZA.mjs";export{o as buildReport};
