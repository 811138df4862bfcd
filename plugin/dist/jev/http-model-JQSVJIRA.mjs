import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
import{a}from"./chunk-OHG25RDL.mjs";import"./chunk-E6L5UC3T.mjs";import"./chunk-OWY6BGUB.mjs";import"./chunk-LDRCIFR3.mjs";import"./chunk-B7WEPLEK.mjs";import"./chunk-X75PSCFP.mjs";export{a as HttpModel};
