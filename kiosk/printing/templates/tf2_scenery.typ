// A TF2 map drawn as a place seen from above. It is SVG, with 100 units to a square.
// Each terrain differs in shape as well as in colour, so that it survives a mono printer.
#import "parts.typ": at, ink
#import "scenery.typ": choose, dice, moved, numbers
#import "faces/tf2.typ": inked
#import "tf2_tokens.typ": cart, case, flag

#let lands = (
  desert: (ground: "#f0d9a8", patch: "#e6c98f", speck: "#c4a266", plant: "#8a9a4a", roof: ("#b9593a", "#96452c")),
  meadow: (ground: "#cfe3a0", patch: "#bfd78c", speck: "#93b062", plant: "#4f8a3f", roof: ("#8a6a4c", "#6d5139")),
  yard: (ground: "#dcd8cf", patch: "#cfcac0", speck: "#a5a096", plant: "#7f9a63", roof: ("#6a7c88", "#51616c")),
)
#let land-of = (Arena: "yard", Intelligence: "meadow", "Control Point": "desert", Payload: "desert")
#let bases = (R: (floor: "#f6c4c0", edge: "#b3263a", name: "RED"), B: (floor: "#c2d7f7", edge: "#2650b8", name: "BLU"))

#let path(d, fill: "none", line: "none", width: 2, more: "") = (
  "<path d='" + d + "' fill='" + fill + "' stroke='" + line + "' stroke-width='" + str(width) + "' " + more + "/>"
)
#let block-at(x, y, w, h) = "M" + numbers(x, y) + "h" + numbers(w) + "v" + numbers(h) + "h" + numbers(-w) + "Z"
#let ring(x, y, r) = "M" + numbers(x - r, y) + "a" + numbers(r, r, 0, 1, 0, 2 * r, 0, r, r, 0, 1, 0, -2 * r, 0) + "Z"
#let shadow(d) = moved(5, 6, 1, path(d, fill: "#000", more: "opacity='.22'"))

#let sign-at(rows, x, y) = if 0 <= y and y < rows.len() and 0 <= x and x < rows.first().len() { rows.at(y).at(x) }
#let squares(rows, sign) = range(rows.len()).map(y => range(rows.first().len()).map(x => (x, y))).join().filter(
  ((x, y)) => sign-at(rows, x, y) == sign,
)

// All the squares of a sign as one shape, drawn in from its outer edges by `inset`.
#let region(rows, sign, inset) = squares(rows, sign).map(((x, y)) => {
  let joins(dx, dy) = sign-at(rows, x + dx, y + dy) == sign
  let side = 100 - 2 * inset
  let (left, top) = (x * 100 + inset, y * 100 + inset)
  block-at(left, top, if joins(1, 0) { 100 + side } else { side }, side)
  if joins(0, 1) { block-at(left, top, if joins(1, 0) and joins(1, 1) { 100 + side } else { side }, 100 + side) }
}).join(default: "")
#let slab(d, fill, edge, width) = path(d, fill: edge, line: edge, width: 2 * width + 6) + path(d, fill: fill, line: fill, width: 6)

#let ground(rows, land, roll) = for (x, y) in squares(rows, ".") {
  let pick(topic, limit) = roll(topic + str(x * 31 + y), limit)
  let (px, py) = (x * 100 + 20 + pick("x", 60), y * 100 + 20 + pick("y", 60))
  if pick("patch", 3) == 0 {
    path("M" + numbers(px - 36, py) + "q4-22 34-20t36 16q2 20-32 22t-38-18Z", fill: land.patch)
  }
  let (qx, qy) = (x * 100 + 14 + pick("u", 72), y * 100 + 18 + pick("v", 68))
  (
    path("M" + numbers(qx, qy) + "l-6-10m6 10v-13m0 13l7-9", line: land.plant, width: 2.4),
    path(ring(qx, qy, 3) + ring(qx + 9, qy + 4, 2) + ring(qx - 3, qy + 8, 1.5), fill: land.speck),
    path("M" + numbers(qx - 9, qy - 4) + "l7 5 5-3 8 7", line: land.speck, width: 1.5),
    "",
  ).at(pick("detail", 4))
}

#let water(rows) = {
  let shore = region(rows, "~", 20)
  path(shore, fill: "#a08a5c", line: "#a08a5c", width: 38) + path(shore, fill: "#4fa9d6", line: "#4fa9d6", width: 30)
  path(shore, fill: "#3f93c6", line: "#3f93c6", width: 8)
  for (x, y) in squares(rows, "~") {
    moved(x * 100, y * 100, 1, path("M22 36q7-8 14 0t14 0M48 54q7-8 14 0t14 0M26 72q7-8 14 0t14 0", line: "#e2f5ff", width: 3))
  }
}

#let crate = (
  shadow(block-at(9, 9, 82, 82)) + path(block-at(9, 9, 82, 82), fill: "#a9743c", line: "#3d2a16", width: 4)
    + path(block-at(20, 20, 60, 60) + "M35 20V80M50 20V80M65 20V80", fill: "#8f5f2e", line: "#3d2a16", width: 1.6)
    + path("M20 20H30L80 70V80H70L20 30Z", fill: "#a9743c", line: "#3d2a16", width: 1.6)
)
#let barrels = ((29, 29), (71, 31), (28, 71), (70, 72)).zip(("#5d7f52", "#c0662e", "#6a7c88", "#5d7f52")).map((((x, y), paint)) => (
  shadow(ring(x, y, 21)) + path(ring(x, y, 21), fill: paint, line: "#23262b", width: 3.5) + path(ring(x + 8, y - 6, 3.5), fill: "#23262b")
    + path("M" + numbers(x - 13, y + 2) + "q2 10 12 12", line: "#fff", more: "opacity='.5'")
)).join()
#let boulder = {
  let outline = "M8 40 28 10 70 7 93 34 90 76 62 94 20 88Z"
  shadow(outline) + path(outline, fill: "#77716b", line: "#2e2b28", width: 4) + path("M28 10 70 7 74 44 40 58 8 40Z", fill: "#99938b", line: "#2e2b28", width: 1.5)
  path("M74 44 90 76M40 58 36 90", line: "#2e2b28", width: 1.5)
}
#let shed(land, length) = {
  let long = length * 100 - 10
  shadow(block-at(5, 5, long, 90)) + path(block-at(5, 5, long, 90), fill: land.roof.first()) + path(block-at(5, 50, long, 45), fill: land.roof.last())
  path(range(16, long, step: 12).map(x => "M" + str(x) + " 5V95").join(), line: "#000", width: 1.2, more: "opacity='.3'")
  path(block-at(5, 5, long, 90) + "M5 50h" + str(long), line: "#26211d", width: 4) + path(block-at(long - 28, 17, 18, 18), fill: "#4a4541", line: "#26211d")
}

// A row or column of walls is a building. One that stands alone is a building or a heap of something.
#let walls(rows, land, roll) = {
  let left = squares(rows, "#")
  while left != () {
    let (x, y) = left.first()
    let (dx, dy) = if (x + 1, y) in left { (1, 0) } else { (0, 1) }
    let run = ((x, y),)
    while (x + dx * run.len(), y + dy * run.len()) in left { run.push((x + dx * run.len(), y + dy * run.len())) }
    left = left.filter(square => square not in run)
    moved(x * 100, y * 100, 1, if run.len() == 1 { choose(roll, "wall" + str(x * 31 + y), (crate, barrels, boulder, shed(land, 1))) } else if dx == 1 {
      shed(land, run.len())
    } else { "<g transform='matrix(0 1 1 0 0 0)'>" + shed(land, run.len()) + "</g>" })
  }
}

#let rooms(rows) = for (sign, base) in bases {
  slab(region(rows, sign, 9), base.floor, base.edge, 6)
  for (x, y) in squares(rows, sign) {
    moved(x * 100, y * 100, 1, path("M8 25H92M8 50H92M8 75H92M35 8V25M70 25V50M25 50V75M60 75V92", line: base.edge, width: 1, more: "opacity='.35'"))
  }
}

#let pads(rows) = for sign in "12345".clusters() {
  slab(region(rows, sign, 12), "#b9bec6", "#e0a800", 6)
  for (x, y) in squares(rows, sign) {
    moved(x * 100, y * 100, 1, path(((18, 18), (82, 18), (18, 82), (82, 82)).map(((a, b)) => ring(a, b, 2.4)).join(), fill: "#5b6069")
      + path(ring(50, 50, 25), fill: "#fff3c4", line: "#5b6069", width: 3))
  }
}

#let rails(track) = if track != () {
  let line = "M" + track.map(((x, y)) => numbers(x * 100 + 50, y * 100 + 50)).join("L")
  let flat = "stroke-linecap='butt' "
  path(line, line: "#b3a58c", width: 66, more: flat) + path(line, line: "#6b4a2b", width: 56, more: flat + "stroke-dasharray='9 16' stroke-dashoffset='17'")
  path(line, line: "#33363c", width: 36, more: flat) + path(line, line: "#b3a58c", width: 26, more: flat)
  path(line, line: "#6b4a2b", width: 26, more: flat + "stroke-dasharray='9 16' stroke-dashoffset='17'")
}

#let things(map) = {
  let put(square, picture) = moved(square.first() * 100 + 17, square.last() * 100 + 6, 0.66, picture)
  for (x, y) in squares(map.rows, "I") {
    let is-red = ((1, 0), (-1, 0), (0, 1), (0, -1)).any(((dx, dy)) => sign-at(map.rows, x + dx, y + dy) == "R")
    path(ring(x * 100 + 50, y * 100 + 50, 44), fill: "#ffe58a", line: "#b98900", width: 3)
    put((x, y), inked(case, coat: bases.at(if is-red { "R" } else { "B" }).edge))
  }
  for square in squares(map.rows, "C") { put(square, inked(cart)) }
  for square in squares(map.rows, "G") { put(square, inked(flag, coat: "#3fae55")) }
}

#let captions = (I: "INTEL", C: "CART", G: "GOAL")

// `map` has a `name`, a `mode`, `rows` of signs and a `track` of squares. `size` is that of one square.
#let terrain(map, size, fenced: true) = {
  let (rows, roll, land) = (map.rows, dice(map.name), lands.at(land-of.at(map.mode)))
  let (wide, high) = (rows.first().len(), rows.len())
  let whole = block-at(0, 0, wide * 100, high * 100)
  let grid = range(wide + 1).map(x => "M" + str(x * 100) + " 0v" + str(high * 100)) + range(high + 1).map(y => "M0 " + str(y * 100) + "h" + str(wide * 100))
  let svg = (
    "<svg xmlns='http://www.w3.org/2000/svg' stroke-linejoin='round' stroke-linecap='round' viewBox='0 0 " + numbers(wide * 100, high * 100) + "'>"
      + path(whole, fill: land.ground) + ground(rows, land, roll) + rails(map.track) + water(rows) + rooms(rows) + pads(rows)
      + path(grid.join(), line: "#3a2f20", width: 1.2, more: "opacity='.45' stroke-dasharray='4 6'")
      + walls(rows, land, roll) + things(map) + if fenced { path(whole, line: "#4a3620", width: 6) } + "</svg>"
  )
  box(width: wide * size, height: high * size, {
    at(0mm, 0mm, image(bytes(svg), width: wide * size))
    for (y, row) in rows.enumerate() {
      for (x, sign) in row.clusters().enumerate() {
        let write(down, body) = at(x * size, (y + down) * size, box(width: size, height: size, align(center + horizon, body)))
        let bold = text.with(weight: "black")
        if sign in bases { write(0, bold(size: 0.24 * size, fill: rgb(bases.at(sign).edge), bases.at(sign).name)) }
        if sign in "12345" { write(0, bold(size: 0.4 * size, sign)) }
        if sign in captions { write(0.28, box(fill: white, inset: 0.03 * size, radius: 0.03 * size, bold(size: 0.16 * size, captions.at(sign)))) }
      }
    }
  })
}

// One square of a map, for a key.
#let sample(sign, mode, size) = terrain(
  (name: "", mode: mode, rows: (sign,), track: if sign in "=CG" { ((-1, 0), (1, 0)) } else { () }), size, fenced: false,
)
