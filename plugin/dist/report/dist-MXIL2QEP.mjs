import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
import{a,b,c,d,e}from"./chunk-LUYPLJ42.mjs";import"./chunk-ZUD4RJ4R.mjs";import"./chunk-262XKQZA.mjs";export{a as convertPathToPattern,b as escapePath,d as glob,e as globSync,c as isDynamicPattern};
