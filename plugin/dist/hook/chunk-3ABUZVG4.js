({"chunk-3ABUZVG4.js":(function(require,module,moduleUrl){"use strict";function a(e){return e.normalize("NFKC").toLowerCase().match(new RegExp("[\\p{L}\\p{M}\\p{N}]+(?:['\u2019]\\p{L}+)?","gu"))?.map(p=>p.replace("\u2019","'"))??[]}module.exports={a};
})})
