// Asks the laptop for the picture a few times a second, so there is no connection to lose or mend.

import { drawDuel } from "./duel.js";
import { drawMoment, noteVisits } from "./moment.js";
import { drawPanels, redrawRace, takeTurns } from "./panels.js";
import { fitWords, part } from "./parts.js";
import { drawClock, drawCountdown, drawScore } from "./score.js";

const PAUSE = 200; // ms between questions
const STALE_AFTER = 4000;
const DRUMROLL = 3; // seconds

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

let shown = "";
let picture = null;
let revealAt = null; // while the countdown runs
let heard = null; // when, by the laptop's clock
let heardAt = performance.now();

function layOut() {
  fitWords();
  redrawRace();
}

// Returns whether the scene changed. A duel is never interrupted by a moment.
function drawScene() {
  const [duel, moment] = [drawDuel(picture), drawMoment(picture)];
  const scene = duel ? "duel" : moment ? "moment" : "panels";
  const changed = scene !== document.body.dataset.scene;
  document.body.dataset.scene = scene;
  return changed;
}

function draw() {
  drawScore(picture);
  drawClock(picture, heard);
  noteVisits(picture);
  drawScene();
  drawPanels(picture);
  layOut();
}

// The page goes on asking during the countdown, so a reveal that is taken back never shows its winner.
function countingDown({ stage }) {
  if (stage !== "revealed") revealAt = null;
  else if (document.body.dataset.stage === "sealed") revealAt = performance.now() + 1000 * DRUMROLL;
  const left = revealAt === null ? 0 : Math.ceil((revealAt - performance.now()) / 1000);
  if (left <= 0) return false;
  [shown, picture, document.body.dataset.scene] = ["", null, "panels"];
  drawCountdown(left);
  fitWords();
  return true;
}

async function follow() {
  const answer = await fetch("picture", { signal: AbortSignal.timeout(2 * STALE_AFTER) });
  const text = await answer.text();
  if (!answer.ok) return;
  [heard, heardAt] = [new Date(Number(answer.headers.get("X-Clock"))), performance.now()];
  warnIfStale();
  if (text === shown) return;
  const next = JSON.parse(text);
  if (countingDown(next)) return;
  picture = next;
  draw();
  shown = text;
}

function warnIfStale() {
  const stale = performance.now() - heardAt >= STALE_AFTER;
  part("stale").hidden = !stale;
  if (!stale) return;
  const since = heard?.toLocaleTimeString([], { hour: "2-digit", minute: "2-digit" });
  part("stale").textContent = since ? `Out of date since ${since}. Reconnecting…` : "Waiting for the booth…";
}

function passTime() {
  warnIfStale();
  if (!picture) return;
  takeTurns();
  const changes = [drawScene(), drawClock(picture, heard.getTime() + performance.now() - heardAt)];
  if (changes.includes(true)) layOut();
}

async function keepFollowing() {
  for (;;) {
    await follow().catch(() => {}); // the warning says so, if it lasts
    await sleep(PAUSE);
  }
}

setInterval(passTime, 250);
addEventListener("resize", layOut);
document.fonts.addEventListener("loadingdone", layOut);
part("logo").addEventListener("load", layOut);
document.addEventListener("click", () => document.documentElement.requestFullscreen());
keepFollowing();
