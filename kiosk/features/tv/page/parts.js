// What every part of the page is made of. Users' words only ever become text nodes.

export const TEAMS = { heroes: "Heroes", villains: "Villains" };
export const EMBLEMS = { heroes: "#star", villains: "#fang" };
const SMALLEST_FIT = 0.3;

export const part = (id) => document.getElementById(id);
export const figure = (number) => number.toLocaleString("en");

export function element(name, classes, ...children) {
  const made = document.createElement(name);
  made.className = classes;
  made.append(...children);
  return made;
}

export function shape(name, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  made.append(...children);
  return made;
}

export const emblem = (team) => shape("svg", { class: `emblem ${team}` }, shape("use", { href: EMBLEMS[team] }));

// The card in words, which its printed face covers as soon as the laptop has drawn it.
export function card({ face, name, team, symbol, points }) {
  const words = element("div", "words fits", element("b", "", name), `${symbol} · ${figure(points)}`);
  const canvas = element("canvas", "");
  paint(canvas, face).catch(() => {}); // the words stay
  return element("div", `card ${team}`, words, canvas);
}

// Not an <img>: a browser keeps every one that it has decoded, which comes to hundreds of megabytes in a day.
async function paint(canvas, face) {
  const bitmap = await createImageBitmap(await (await fetch(`images/${face}`)).blob());
  if (canvas.isConnected) {
    [canvas.width, canvas.height, canvas.dataset.face] = [bitmap.width, bitmap.height, face];
    canvas.getContext("2d").drawImage(bitmap, 0, 0);
  }
  bitmap.close();
}

// Fills `holder` only when `data` has changed, so that nothing replays its entrance.
const filledWith = new WeakMap();
export function fill(holder, data, children) {
  const text = JSON.stringify(data);
  if (filledWith.get(holder) === text) return;
  filledWith.set(holder, text);
  for (const canvas of holder.querySelectorAll("canvas")) canvas.width = 0; // frees its pixels at once
  holder.replaceChildren(...children());
}

// Long words are set smaller, and never cut.
export function fitWords() {
  for (const box of document.querySelectorAll(".fits")) {
    const overflows = () => box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1;
    box.style.removeProperty("--fit");
    for (let fit = 0.93; fit > SMALLEST_FIT && overflows(); fit *= 0.93) box.style.setProperty("--fit", fit);
  }
}
