// The race over time: a line a team, with its emblem at the end. The chart's unit is a tenth of a rem.

import { EMBLEMS, shape } from "./parts.js";

const [TOP, BELOW, BESIDE, EMBLEM] = [25, 55, 65, 44];
const MINUTES_A_TICK = [2, 5, 10, 15, 30, 60, 120, 180, 360, 720, 1440];
const TICK_WIDTH = 200;

function* ticks({ start, end }, right, bottom) {
  const fine = (end - start) / 60000 / (right / TICK_WIDTH);
  const minutes = MINUTES_A_TICK.find((each) => each >= fine) ?? 1440 * Math.ceil(fine / 1440);
  const clock = minutes < 1440 && { hour: "2-digit", minute: "2-digit", hourCycle: "h23" };
  const style = { ...clock, ...(minutes > 360 && { weekday: "short" }) };
  const time = new Date(start);
  for (time.setHours(0, 0, 0, 0); time <= end; time.setMinutes(time.getMinutes() + minutes)) {
    const x = (right * (time - start)) / (end - start);
    if (x < TICK_WIDTH / 4) continue;
    yield shape("line", { x1: x, x2: x, y1: TOP, y2: bottom });
    yield shape("text", { x, y: bottom + 46, "text-anchor": "middle" }, time.toLocaleString("en", style));
  }
}

function* lines(race, right, bottom) {
  const most = Math.max(1, race.heroes.at(-1), race.villains.at(-1));
  const height = (points) => bottom - ((bottom - TOP) * points) / most;
  const teams = Object.keys(EMBLEMS).sort((a, b) => race[b].at(-1) - race[a].at(-1));
  const ends = teams.map((team) => height(race[team].at(-1)));
  ends[1] = Math.max(ends[1], ends[0] + EMBLEM); // in a close race the emblems would overlap
  for (const team of Object.keys(EMBLEMS)) {
    const points = race[team].map((total, n) => `${(right * n) / (race[team].length - 1)},${height(total)}`).join(" ");
    const y = ends[teams.indexOf(team)] - EMBLEM / 2;
    yield shape("polygon", { class: team, points: `0,${bottom} ${points} ${right},${bottom}` });
    yield shape("polyline", { class: team, points });
    yield shape("use", { class: team, href: EMBLEMS[team], x: right + 20, y, width: EMBLEM, height: EMBLEM });
  }
}

export function drawRace(chart, race) {
  const unit = parseFloat(getComputedStyle(document.documentElement).fontSize) / 10;
  const [width, height] = [chart.clientWidth / unit, chart.clientHeight / unit];
  const [right, bottom] = [width - BESIDE, height - BELOW];
  chart.setAttribute("viewBox", `0 0 ${width} ${height}`);
  chart.replaceChildren(...(race && right > 0 ? [...ticks(race, right, bottom), ...lines(race, right, bottom)] : []));
}
