// The duel at this laptop, hand by hand. A seat is 1 or 2.

import { card, element, emblem, fill, part } from "./parts.js";

const STEPS = { symbol: "Symbol", team: "Team", points: "Points" };

function slot({ hand, players }, seat) {
  if (hand) return card(hand.cards[seat - 1]);
  const down = players[seat - 1].face_down;
  return element("div", down ? "card back" : "card awaited", down ? "Face down" : "?");
}

function side(duel, seat) {
  const { name, team } = duel.players[seat - 1];
  const winner = duel.over ? duel.winner : duel.hand?.winner;
  const fate = winner ? (winner === seat ? "won" : "lost") : "";
  const who = element("div", `who fits ${team}`, emblem(team), name);
  return element("div", `side seat-${seat} ${fate}`, who, slot(duel, seat));
}

function steps(hand) {
  const names = Object.keys(STEPS);
  const decided = hand?.winner ? names.indexOf(hand.by) : names.length;
  return names.map((step, n) => {
    const state = !hand || n > decided ? "" : n < decided ? "level" : `decided for-${hand.winner}`;
    return element("li", state, STEPS[step]);
  });
}

function verdict({ over, winner, hand, players }) {
  if (over) return winner ? `${players[winner - 1].name} wins the duel!` : "The duel is a draw";
  return hand ? hand.reason : "Show your cards";
}

function scene(duel) {
  const [first, second] = duel.players;
  const middle = [
    element("div", "kicker", duel.over ? "Result" : `Hand ${duel.number} of ${duel.hands}`),
    element("div", "tally fits", `${first.wins} – ${second.wins}`),
    element("ol", "steps", ...steps(duel.hand)),
  ];
  const last = element("div", `verdict fits ${duel.over ? "over" : ""}`, verdict(duel));
  return [side(duel, 1), element("div", "between", ...middle), side(duel, 2), last];
}

// Returns whether there is one.
export function drawDuel({ duel }) {
  fill(part("duel"), duel, () => (duel ? scene(duel) : []));
  return Boolean(duel);
}
