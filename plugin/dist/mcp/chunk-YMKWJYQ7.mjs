function c(n,r){return n.length<=r?n.toWellFormed():r<1?"":`${u(n,r-1)}\u2026`}function f(n,r){return n.length<=r||r<2?c(n,r):`\u2026${n.slice(1-r).replace(/^[\udc00-\udfff]/,"")}`.toWellFormed()}function l(n,r){let e=r-t(n.length).length;if(n.length<=r||e<2)return c(n,r);let o=u(n,Math.ceil(e/2)),s=n.slice(-Math.floor(e/2)).replace(/^[\udc00-\udfff]/,"");return o+t(n.length-o.length-s.length)+s.toWellFormed()}var t=n=>`
[\u2026 ${n} characters left out \u2026]
`;function u(n,r){let e=(n.codePointAt(r-1)??0)>65535;return n.slice(0,e?r-1:r).toWellFormed()}export{c as a,f as b,l as c};
