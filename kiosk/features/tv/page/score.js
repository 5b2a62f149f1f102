// The top of the page: whose event it is, the time left, who leads, and the rope.

import { EMBLEMS, TEAMS, figure, part } from "./parts.js";

const LONGEST_PULL = 44; // per cent of the rope, from its middle
// How fast a lead moves the knot, so that a small one shows from the back of the hall. A bar's places are wide already.
const [EXACT_STRAIN, BAR_STRAIN] = [12, 4];
const [MINUTE, HOUR, DAY] = [60, 3600, 86400];
const HURRY = 10 * MINUTE;

function badge({ stage, counting, invitation }) {
  if (stage === "sealed") return "Sealed";
  if (stage === "revealed") return "Final";
  if (counting === "closed") return "Counting has closed";
  if (stage === "frozen") return invitation && !invitation.until ? "Frozen · cards still count" : "Frozen";
  return "● Live";
}

function leader({ rope }) {
  if (rope === 0.5) return null;
  return rope > 0.5 ? "heroes" : "villains";
}

function headline({ stage, winner, view }) {
  if (stage === "revealed") return winner ? `${TEAMS[winner]} win!` : "It’s a tie!";
  if (stage === "frozen") return "The score is frozen";
  if (stage === "sealed") return "The count is in";
  const ahead = TEAMS[leader(view)];
  if (!view.totals) return ahead ? `${ahead} are ahead` : "Too close to call";
  if (ahead) return `${ahead} lead by ${figure(Math.abs(view.totals.heroes - view.totals.villains))}`;
  return view.totals.heroes ? "Level on points" : "Pick a side";
}

function caption({ stage }) {
  if (stage === "sealed") return "Stay for the reveal";
  return stage === "frozen" ? "The rest is a secret until the closing" : "";
}

function span(seconds) {
  const [days, hours, minutes] = [seconds / DAY, (seconds % DAY) / HOUR, (seconds % HOUR) / MINUTE].map(Math.floor);
  if (days) return `${days} ${days === 1 ? "day" : "days"} ${hours} h`;
  if (hours) return `${hours} h ${minutes} min`;
  return seconds > HURRY ? `${minutes} min` : `${minutes}:${String(seconds % MINUTE).padStart(2, "0")}`;
}

function timeLeft(invitation, seconds) {
  if (!invitation) return "";
  if (seconds === null) return invitation.until && `Bring cards until ${invitation.until}`;
  return seconds > 0 ? `${span(seconds)} left to bring cards` : "Last call for cards";
}

// Returns whether the words changed. `now` is by the laptop's clock, as a TV's own is often wrong.
export function drawClock({ invitation }, now) {
  const seconds = invitation?.deadline ? Math.round(invitation.deadline - now / 1000) : null;
  const words = timeLeft(invitation, seconds);
  if (words === part("clock").textContent) return false;
  part("clock").textContent = words;
  part("clock").classList.toggle("hurry", seconds !== null && seconds <= HURRY);
  return true;
}

export function drawScore(picture) {
  const { view, logo } = picture;
  const ahead = leader(view);
  Object.assign(document.body.dataset, {
    stage: picture.stage,
    counting: picture.counting,
    winner: picture.winner ?? "",
    leader: ahead ?? "",
  });
  document.body.classList.toggle("numberless", !view.totals);
  part("logo").hidden = !logo;
  if (logo && part("logo").getAttribute("src") !== `images/${logo}`) part("logo").src = `images/${logo}`;
  part("event").textContent = picture.event;
  part("badge").textContent = badge(picture);
  part("headline").textContent = headline(picture);
  part("caption").textContent = caption(picture);
  for (const team in TEAMS) part(team).textContent = view.totals ? figure(view.totals[team]) : "";
  const figures = Math.max(1, ...Object.keys(TEAMS).map((team) => part(team).textContent.length));
  part("score").style.setProperty("--figures", figures);
  // The Heroes stand on the left, and pull the knot their way.
  const strain = view.totals ? EXACT_STRAIN : BAR_STRAIN;
  part("tug").style.setProperty("--knot", `${50 - LONGEST_PULL * Math.tanh(strain * (view.rope - 0.5))}%`);
  part("knot-emblem").setAttribute("href", EMBLEMS[ahead] ?? "");
}

export function drawCountdown(seconds) {
  document.body.dataset.stage = "drumroll";
  part("caption").textContent = "And the result is…";
  part("headline").textContent = seconds;
}
