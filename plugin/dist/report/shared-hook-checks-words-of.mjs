import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
function p(r){return r.normalize("NFKC").toLowerCase().match(new RegExp("[\\p{L}\\p{M}\\p{N}]+(?:['\u2019]\\p{L}+)?","gu"))?.map(e=>e.replace("\u2019","'"))??[]}export{p as a};
