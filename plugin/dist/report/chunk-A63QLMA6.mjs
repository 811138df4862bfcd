import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
function o(t,r,e){return{type:"noul",instructions:t,criteria:{true:r,false:e}}}export{o as a};
