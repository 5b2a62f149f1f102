// Asks the laptop for the picture a few times a second, so there is no connection to lose or mend.

import { drawRace } from "./race.js";

const PAUSE = 200; // ms between questions
const STALE_AFTER = 4000;
const DRUMROLL = 3; // seconds
const TEAMS = { heroes: "Heroes", villains: "Villains" };
const BADGES = {
  exact: "● Live",
  bar: "● Live",
  frozen: "Frozen · cards still count",
  sealed: "Sealed",
  revealed: "Final",
};

const part = (id) => document.getElementById(id);
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

let shown = "";
let heard = null; // when, by the clock, for people
let heardAt = performance.now();

function headline({ stage, winner }) {
  if (stage === "revealed") return winner ? `${TEAMS[winner]} win!` : "It’s a tie!";
  return stage === "sealed" ? "The count is in" : "";
}

function caption({ stage, view }) {
  if (stage === "sealed") return "Stay for the reveal";
  if (stage === "revealed" || view.race) return "";
  if (stage === "frozen") return "The rest is a secret until the closing";
  if (view.totals) return "Bring your cards to the booth";
  if (view.rope === 0.5) return "Too close to call";
  return `${view.rope > 0.5 ? TEAMS.heroes : TEAMS.villains} are pulling ahead`;
}

function draw(picture) {
  const { view } = picture;
  document.body.dataset.stage = picture.stage;
  document.body.dataset.winner = picture.winner ?? "";
  document.body.classList.toggle("numberless", !view.totals);
  part("event").textContent = picture.event;
  part("badge").textContent = BADGES[picture.stage];
  part("headline").textContent = headline(picture);
  part("caption").textContent = caption(picture);
  for (const team in TEAMS) part(team).textContent = view.totals?.[team].toLocaleString("en") ?? "";
  const figures = Math.max(1, ...Object.keys(TEAMS).map((team) => part(team).textContent.length));
  part("teams").style.setProperty("--figures", figures);
  part("tug").style.setProperty("--rope", `${2 + 96 * view.rope}%`);
  drawRace(part("race"), view.race);
}

async function drumroll() {
  document.body.dataset.stage = "drumroll";
  part("caption").textContent = "And the result is…";
  for (let left = DRUMROLL; left > 0; left--) {
    part("headline").textContent = left;
    await sleep(1000);
    heardAt = performance.now();
  }
}

async function follow() {
  const answer = await fetch("picture", { signal: AbortSignal.timeout(2 * STALE_AFTER) });
  if (!answer.ok) return;
  const text = await answer.text();
  [heard, heardAt] = [new Date(), performance.now()];
  warnIfStale();
  if (text === shown) return;
  const picture = JSON.parse(text);
  if (picture.stage === "revealed" && document.body.dataset.stage === "sealed") await drumroll();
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
