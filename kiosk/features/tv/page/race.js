// The race over time: a line a team, with its emblem at the end.

const [RIGHT, TOP, BOTTOM] = [1690, 25, 285]; // in the chart's own units
const EMBLEMS = { heroes: "#star", villains: "#fang" };
const EMBLEM = 44;
const MINUTES_A_TICK = [2, 5, 10, 15, 30, 60, 120, 180, 360, 720, 1440];
const MOST_TICKS = 8;

function shape(name, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  made.textContent = text;
  return made;
}

function* ticks({ start, end }) {
  const fine = (end - start) / 60000 / MOST_TICKS;
  const minutes = MINUTES_A_TICK.find((each) => each >= fine) ?? 1440 * Math.ceil(fine / 1440);
  const style = { hour: "2-digit", minute: "2-digit", hourCycle: "h23", ...(minutes > 120 && { weekday: "short" }) };
  const time = new Date(start);
  for (time.setHours(0, 0, 0, 0); time <= end; time.setMinutes(time.getMinutes() + minutes)) {
    const x = (RIGHT * (time - start)) / (end - start);
    if (x < 0) continue;
    yield shape("line", { x1: x, x2: x, y1: TOP, y2: BOTTOM });
    yield shape("text", { x, y: BOTTOM + 42, "text-anchor": "middle" }, time.toLocaleString("en", style));
  }
}

function* lines(race) {
  const most = Math.max(1, race.heroes.at(-1), race.villains.at(-1));
  const height = (points) => BOTTOM - ((BOTTOM - TOP) * points) / most;
  const teams = Object.keys(EMBLEMS).sort((a, b) => race[b].at(-1) - race[a].at(-1));
  const ends = teams.map((team) => height(race[team].at(-1)));
  ends[1] = Math.max(ends[1], ends[0] + EMBLEM); // in a close race the emblems would overlap
  for (const team of Object.keys(EMBLEMS)) {
    const points = race[team].map((total, n) => `${(RIGHT * n) / (race[team].length - 1)},${height(total)}`).join(" ");
    const y = ends[teams.indexOf(team)] - EMBLEM / 2;
    yield shape("polygon", { class: team, points: `0,${BOTTOM} ${points} ${RIGHT},${BOTTOM}` });
    yield shape("polyline", { class: team, points });
    yield shape("use", { class: team, href: EMBLEMS[team], x: RIGHT + 20, y, width: EMBLEM, height: EMBLEM });
  }
}

export function drawRace(chart, race) {
  chart.replaceChildren(...(race ? [...ticks(race), ...lines(race)] : []));
}
