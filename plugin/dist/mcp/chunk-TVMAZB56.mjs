function e(n){return typeof n=="object"&&n!==null&&!Array.isArray(n)}export{e as a};
