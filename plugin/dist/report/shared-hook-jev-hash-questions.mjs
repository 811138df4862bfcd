import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
import{hash as i}from"node:crypto";var e=new WeakMap;function n(t){let s=e.get(t)??i("sha256",JSON.stringify(t)).slice(0,12);return e.set(t,s),s}export{n as a};
