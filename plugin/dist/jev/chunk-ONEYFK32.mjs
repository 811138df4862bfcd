import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
var e={subject:300,emitted:300,request:300,affirmation:200,prefilter:300,error:300};export{e as a};
