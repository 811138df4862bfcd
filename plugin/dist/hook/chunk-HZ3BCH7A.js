({"chunk-HZ3BCH7A.js":(function(require,module,moduleUrl){"use strict";var s=require("./chunk-EFBCMS4G.js"),r=require("./chunk-MRFFC6NE.js"),l=4e3,u=2e4,d=`
[\u2026 the middle is left out \u2026]
`,m=/\u001b\[[\d;]{0,40}m/g;function p(e){let{tool_response:t}=e.event,o=(0,r.d)(t)?t.persistedOutputPath:void 0,n=typeof o=="string"&&e.readFile(o)||(0,s.b)(e.event).text;return i((0,r.B)(i(n,u).replace(m,"")).trim(),l)}function i(e,t){return(e.length>2*t?e.slice(0,t)+d+e.slice(-t):e).toWellFormed()}module.exports={a:p};
})})
