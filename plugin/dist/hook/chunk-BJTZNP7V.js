({"chunk-BJTZNP7V.js":(function(require,module,moduleUrl){"use strict";var i=["live","gateway","scripted"],n=["dataDirectory","configDirectory","policyFile"];function a(e){return"event"in e}function c(e){return e.flatMap(({exchanges:t})=>t.map(({request:r})=>r))}module.exports={a:i,b:n,c:a,d:c};
})})
