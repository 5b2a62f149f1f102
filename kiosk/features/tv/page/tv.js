// Asks the laptop for the picture a few times a second, so there is no connection to lose or mend.

import { drawRace } from "./race.js";

const PAUSE = 200; // ms between questions
const STALE_AFTER = 4000;
const DRUMROLL = 3; // seconds
const TEAMS = { heroes: "Heroes", villains: "Villains" };
const LONG_NAME = 45; // characters, beyond which the event's name is set smaller, on two lines

const part = (id) => document.getElementById(id);
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

let shown = "";
let revealAt = null; // while the countdown runs
let heard = null; // when, by the clock, for people
let heardAt = performance.now();

function badge({ stage, counting }) {
  if (stage === "sealed") return "Sealed";
  if (stage === "revealed") return "Final";
  if (stage === "frozen") return counting === "open" ? "Frozen · cards still count" : "Frozen";
  return counting === "closed" ? "Counting has closed" : "● Live";
}

function headline({ stage, winner }) {
  if (stage === "revealed") return winner ? `${TEAMS[winner]} win!` : "It’s a tie!";
  if (stage === "frozen") return "The score is frozen";
  return stage === "sealed" ? "The count is in" : "";
}

function caption({ stage, counting, view }) {
  if (stage === "sealed") return "Stay for the reveal";
  if (stage === "frozen") return "The rest is a secret until the closing";
  if (stage === "revealed" || view.race) return "";
  if (view.totals) return counting === "open" ? "Bring your cards to the booth" : "";
  if (view.rope === 0.5) return "Too close to call";
  return `${view.rope > 0.5 ? TEAMS.heroes : TEAMS.villains} are ahead`;
}

function draw(picture) {
  const { view } = picture;
  document.body.dataset.stage = picture.stage;
  document.body.dataset.counting = picture.counting;
  document.body.dataset.winner = picture.winner ?? "";
  document.body.classList.toggle("numberless", !view.totals);
  part("event").textContent = picture.event;
  part("event").classList.toggle("long", picture.event.length > LONG_NAME);
  part("badge").textContent = badge(picture);
  part("headline").textContent = headline(picture);
  part("caption").textContent = caption(picture);
  for (const team in TEAMS) part(team).textContent = view.totals?.[team].toLocaleString("en") ?? "";
  const figures = Math.max(1, ...Object.keys(TEAMS).map((team) => part(team).textContent.length));
  part("teams").style.setProperty("--figures", figures);
  part("tug").style.setProperty("--rope", `${2 + 96 * view.rope}%`);
  drawRace(part("race"), view.race);
}

// The page goes on asking during the countdown, so a reveal that is taken back never shows its winner.
function countingDown(picture) {
  if (picture.stage !== "revealed") revealAt = null;
  else if (document.body.dataset.stage === "sealed") revealAt = performance.now() + 1000 * DRUMROLL;
  const left = revealAt === null ? 0 : Math.ceil((revealAt - performance.now()) / 1000);
  if (left <= 0) return false;
  document.body.dataset.stage = "drumroll";
  part("caption").textContent = "And the result is…";
  part("headline").textContent = left;
  shown = "";
  return true;
}

async function follow() {
  const answer = await fetch("picture", { signal: AbortSignal.timeout(2 * STALE_AFTER) });
  if (!answer.ok) return;
  const text = await answer.text();
  [heard, heardAt] = [new Date(), performance.now()];
  warnIfStale();
  if (text === shown) return;
  const picture = JSON.parse(text);
  if (countingDown(picture)) return;
  draw(picture);
  shown = text;
}

function warnIfStale() {
  const since = heard?.toLocaleTimeString([], { hour: "2-digit", minute: "2-digit" });
  part("stale").hidden = performance.now() - heardAt < STALE_AFTER;
  part("stale").textContent = since ? `Out of date since ${since}. Reconnecting…` : "Waiting for the booth…";
}

async function keepFollowing() {
  for (;;) {
    await follow().catch(() => {}); // the warning says so, if it lasts
    await sleep(PAUSE);
  }
}

setInterval(warnIfStale, 500);
document.addEventListener("click", () => document.documentElement.requestFullscreen());
keepFollowing();
