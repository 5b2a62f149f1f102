// Asks for the page five times a second and redraws what changed, so there is no connection to lose or repair.
// It is ES5, for TVs' own browsers. If any of it fails, the page goes on refreshing itself.
(function () {
  "use strict";

  var PAUSE_MS = 200, STALE_AFTER_MS = 4000, RETRY_MS = 2000;
  var TIMEOUT_MS = { document: 8000, blob: 60000 }; // a busy laptop may take long to draw a face
  var SMALLEST_FIT = 0.25, FIT_STEP = 0.94;
  var root = document.documentElement;
  var shown = null; // the last body as the laptop sent it
  var staleTimer = null;

  function all(selector, within) {
    return Array.prototype.slice.call(within.querySelectorAll(selector));
  }

  function get(address, type, done) {
    var request = new XMLHttpRequest();
    request.open("GET", address);
    request.responseType = type;
    request.timeout = TIMEOUT_MS[type];
    request.onloadend = function () { done(request); };
    request.send();
  }

  function follow() {
    get("./", "document", function (request) {
      try {
        if (request.status === 200) draw(request.response);
        setTimeout(follow, PAUSE_MS);
      } catch (error) {
        setTimeout(function () { location.reload(); }, RETRY_MS);
        throw error;
      }
    });
  }

  function draw(page) {
    if (page.documentElement.getAttribute("data-version") !== root.getAttribute("data-version")) {
      throw new Error("Cardbooth was upgraded, so the page must be loaded again.");
    }
    heardFromLaptop();
    if (window.createImageBitmap) all("img.face", page).forEach(replaceWithCanvas);
    if (shown && shown.isEqualNode(page.body)) return;
    update(document.body, shown, page.body);
    shown = page.body;
    all("canvas:not([data-asked])", document).forEach(paint);
    fitWords();
  }

  function heardFromLaptop() {
    root.className = "live";
    clearTimeout(staleTimer);
    staleTimer = setTimeout(function () { root.className = "live stale"; }, STALE_AFTER_MS);
  }

  // A part that is still the same thing is changed in place, so that it does not replay its entrance.
  function update(live, before, after) {
    if (before && before.isEqualNode(after)) return;
    if (!before || !isSamePart(before, after)) {
      if (live.querySelectorAll) all("canvas", live).forEach(function (canvas) { canvas.width = 0; }); // frees its pixels
      live.parentNode.replaceChild(document.importNode(after, true), live);
      return;
    }
    var n;
    for (n = 0; n < before.attributes.length; n++) {
      if (!after.hasAttribute(before.attributes[n].name)) live.removeAttribute(before.attributes[n].name);
    }
    for (n = 0; n < after.attributes.length; n++) live.setAttribute(after.attributes[n].name, after.attributes[n].value);
    for (n = 0; n < after.childNodes.length; n++) {
      if (n < before.childNodes.length) update(live.childNodes[n], before.childNodes[n], after.childNodes[n]);
      else live.appendChild(document.importNode(after.childNodes[n], true));
    }
    while (live.childNodes.length > after.childNodes.length) live.removeChild(live.lastChild);
  }

  function isSamePart(before, after) {
    return before.nodeType === 1 && before.nodeName === after.nodeName && before.id === after.id &&
      before.getAttribute("data-key") === after.getAttribute("data-key");
  }

  // A browser keeps every <img> that it has decoded, which comes to hundreds of megabytes in a day.
  function replaceWithCanvas(image) {
    var canvas = image.ownerDocument.createElement("canvas");
    canvas.className = image.className;
    canvas.setAttribute("data-src", image.getAttribute("src"));
    image.parentNode.replaceChild(canvas, image);
  }

  function paint(canvas) {
    canvas.setAttribute("data-asked", "");
    get(canvas.getAttribute("data-src"), "blob", function (request) {
      if (request.status !== 200) return; // the card's words stay
      createImageBitmap(request.response).then(function (bitmap) {
        if (root.contains(canvas)) {
          canvas.width = bitmap.width;
          canvas.height = bitmap.height;
          canvas.getContext("2d").drawImage(bitmap, 0, 0);
          canvas.setAttribute("data-painted", "");
        }
        if (bitmap.close) bitmap.close();
      });
    });
  }

  // Long words are set smaller, and never cut. Every box is checked at each step, since one that shrinks moves others.
  function fitWords() {
    var boxes = all(".fits", document);
    boxes.forEach(function (box) { box.firstChild.style.fontSize = "100%"; });
    for (var fit = FIT_STEP, tight = boxes.filter(overflows); tight.length && fit > SMALLEST_FIT; fit *= FIT_STEP) {
      for (var n = 0; n < tight.length; n++) tight[n].firstChild.style.fontSize = 100 * fit + "%";
      tight = boxes.filter(overflows);
    }
  }

  function overflows(box) {
    return box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1;
  }

  addEventListener("resize", fitWords);
  document.addEventListener("load", fitWords, true); // the logo takes room from the event's name
  if (document.fonts) document.fonts.onloadingdone = fitWords;
  document.addEventListener("click", function () { if (root.requestFullscreen) root.requestFullscreen(); });
  follow();
  heardFromLaptop();
  clearTimeout(window.refreshTimer);
})();
