import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
import{ga as t,ia as n,la as s,ma as o}from"./shared-errors.mjs";var a=o({callId:t,promptId:t,type:t,text:t,agents:s(t),waiting:n}),r={name:"tasks",lasts:"session",shape:s(a),initial:[]};function g(i,p){return i.get(r).filter(e=>e.agents.includes(p)).map(e=>e.text)}export{r as a,g as b};
