// A big visit has the screen for a few seconds, with its best card.

import { TEAMS, card, element, figure, fill, part } from "./parts.js";

const LASTS = 7000; // ms

let known = null; // the visits of the last picture, so that only one that has just come is a moment
let moment = null;

function scene({ name, team, points, best }) {
  const words = [
    element("div", "kicker", "Big haul!"),
    element("div", "who fits", name ?? "A visitor"),
    element("div", "amount fits", `+${figure(points)}`),
    element("div", `for ${team}`, `for ${TEAMS[team]}`),
  ];
  return [card(best), element("div", "story", ...words)];
}

export function noteVisits({ visits, stage }) {
  const big = stage === "exact" && known && visits.find((visit) => visit.best && !known.has(visit.id));
  if (big) moment = { id: big.id, until: performance.now() + LASTS };
  known = new Set(visits.map((visit) => visit.id));
}

// Returns whether there is one. It ends at once if its visit is undone, or the score is hidden.
export function drawMoment({ visits }) {
  const visit = performance.now() < moment?.until && visits.find((each) => each.id === moment.id && each.best);
  fill(part("moment"), visit, () => (visit ? scene(visit) : []));
  part("moment").dataset.team = visit ? visit.team : "";
  return Boolean(visit);
}
