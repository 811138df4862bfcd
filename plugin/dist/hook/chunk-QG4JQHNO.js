({"chunk-QG4JQHNO.js":(function(require,module,moduleUrl){"use strict";var n=require("./chunk-MRFFC6NE.js"),o=60;function t(r){return`\`${(0,n.y)(r.replace(/[\s`]+/g," "),o)}\``}function i(r,e){return`(${e} ${r[e]?.toFixed(2)})`}function a(r){return r.length>1?`${r.slice(0,-1).join(", ")} and ${r.at(-1)}`:r.join("")}module.exports={a:t,b:i,c:a};
})})
