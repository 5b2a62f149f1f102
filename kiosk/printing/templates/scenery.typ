// Pictures for designs that have no art. Each follows from the design's name, so it is the same in every print.
// They are SVG on a canvas 100 units high, with x = 0 in the middle.
// None may hold nested squares, a chequer or a ring round a disc: the camera looks for those.

// A function that gives a number below `limit` for each `topic`, and always the same one for this name.
#let hash(words) = array(bytes(str(words))).fold(1, (sum, byte) => calc.rem((sum + byte) * 48271, 2147483647))
#let dice(name) = {
  let seed = hash(name)
  (topic, limit) => {
    let rolled = calc.rem(seed * hash(topic), 2147483647)
    calc.rem(calc.quo(calc.rem(rolled * rolled, 2147483629), 64), limit)
  }
}
#let choose(roll, topic, choices) = choices.at(roll(topic, choices.len()))

// Typst writes a minus sign that SVG does not read.
#let numbers(..values) = values.pos().map(n => str(calc.round(n, digits: 1))).join(" ").replace("−", "-")
#let paint(colour) = if colour == none { "none" } else { rgb(colour).to-hex() }
#let shape(path, colour, more: "") = "<path d='" + path + "' fill='" + paint(colour) + "' " + more + "/>"
#let round(x, y, r) = "M" + numbers(x - r, y) + "a" + numbers(r, r, 0, 1, 0, 2 * r, 0, r, r, 0, 1, 0, -2 * r, 0) + "Z"
#let moved(x, y, scale, body) = "<g transform='translate(" + numbers(x, y) + ") scale(" + str(scale) + ")'>" + body + "</g>"
#let mirrored(body) = body + "<g transform='scale(-1 1)'>" + body + "</g>"
#let twinkle(x, y, r) = (
  "M" + numbers(x, y - r) + "q" + numbers(0, r, r, r, -r, 0, -r, r, 0, -r, -r, -r, r, 0, r, -r) + "Z"
)

#let canvas(elements, width, height) = {
  let half = 50 * (width / height)
  let svg = (
    "<svg xmlns='http://www.w3.org/2000/svg' stroke-linejoin='round' stroke-linecap='round' viewBox='"
      + numbers(-half, 0, 2 * half, 100) + "'>" + elements + "</svg>"
  )
  image(bytes(svg), width: width, height: height, fit: "stretch")
}

#let sky(high, low) = (
  "<linearGradient id='sky' x2='0' y2='1'><stop stop-color='" + paint(high) + "'/><stop offset='.85' stop-color='"
    + paint(low) + "'/></linearGradient><path d='M-200 0H200V100H-200Z' fill='url(#sky)'/>"
)

#let rays(count, opacity) = {
  let edge(turn) = numbers(calc.cos(turn * 360deg / count) * 220, 48 + calc.sin(turn * 360deg / count) * 220)
  let path = range(count).map(n => "M0 48L" + edge(n) + "L" + edge(n + 0.45) + "Z").join()
  shape(path, white, more: "fill-opacity='" + str(opacity) + "'")
}

// Each gives a path from the left edge to the right, whose foot is at `base`.
#let horizons = (
  city: (roll, base) => range(26).map(n => {
    let spire = if roll(base + n * 7, 5) == 0 { "h3l2-9 2 9h3" } else { "h10" }
    "V" + numbers(base - roll(base * n, 22) - calc.abs(n - 12.5) * 1.6) + spire
  }).join(),
  peaks: (roll, base) => range(14).map(n => (
    "L" + numbers(n * 20 - 134 + roll(base + n, 9), base - calc.rem(n, 2) * (14 + roll(base * n, 22)) - roll(n, 6))
  )).join(),
  pines: (roll, base) => range(22).map(n => {
    let tall = 5 + roll(base * n, 7)
    "V" + numbers(base) + "l" + numbers(4, -tall, -2, 0, 4, -2 * tall, 4, 2 * tall, -2, 0, 4, tall)
  }).join(),
  mesas: (roll, base) => range(7).map(n => {
    let (tall, wide) = (8 + roll(base * n, 22), 8 + roll(base + n, 14))
    "V" + numbers(base) + "l" + numbers(6, -6, 2, -tall, wide, 0, 2, tall, 6, 6, 22 - wide, 0)
  }).join(),
  works: (roll, base) => range(11).map(n => "V" + numbers(base - roll(base + n, 9)) + choose(roll, base * n, (
    "v-8l8 6v-6l8 6v-6l8 6", "h5l1-30h4l1 30h4v-8h9", "h4v-16l8-7 8 7v16h4", "v-6q12-16 24 0",
  ))).join(),
  waves: (roll, base) => "V" + numbers(base - 4 - roll(base, 5)) + "q10 0 14-11q-1 11 10 11" * 11,
)

// These take most rolls, so each has only a few dozen forms: Typst then works a form out once for a whole print.
#let forms = 24
#let skyline(horizon, base, form) = "M-130 100V" + numbers(base) + horizons.at(horizon)(dice(form), base) + "V100Z"
#let clouds(form) = for n in range(3) {
  let roll = dice(form)
  let (x, y) = (n * 62 - 92 + roll(n + 70, 30), 18 + roll(n + 80, 26))
  shape("M" + numbers(x, y) + "a4 4 0 0 1 5-5a7 7 0 0 1 13-1a5 5 0 0 1 8 6Z", white, more: "fill-opacity='.4'")
}
#let stars(tier, form) = {
  let roll = dice(form)
  let each = range(4 + 4 * tier).map(n => twinkle(roll(n * 13, 170) - 85, 4 + roll(n * 17 + 1, 50), 1 + roll(n, 2 + tier)))
  shape(each.join(), if tier >= 3 { rgb("#fff3b0") } else { white })
}

// A landscape under one of several skies. `tier`, from 0 to 4, adds rays and sparkle.
#let landscape(roll, shades, tier, among: horizons.keys()) = {
  let turned(colour, angle) = rgb(oklch(colour).rotate(angle))
  let turn = (roll("hue", 7) - 3) * 8deg
  let low = choose(roll, "hour", (rgb("#ffe9a8"), rgb("#ffc9a3"), rgb("#fff6e0"), shades.glow.lighten(55%)))
  let high = turned(shades.main, turn)
  sky(high, low)
  if tier >= 2 { rays(10 + 2 * roll("rays", 5), 0.08 * tier) }
  let side = 2 * roll("side", 2) - 1
  shape(round(side * (42 + roll("sun", 22)), 22 + roll("noon", 22), 8 + roll("moon", 9)), low.lighten(60%))
  clouds(roll("clouds", forms))
  stars(tier, roll("stars", forms))
  let horizon = choose(roll, "horizon", among)
  for (base, colour) in ((83, color.mix((high, 55%), (low, 45%))), (97, color.mix(turned(shades.deep, turn), high))) {
    shape(skyline(horizon, base, roll(base, forms)), colour)
  }
}

// What lies behind the organiser's picture. Behind a cut-out it is pale, so that dark lines still show.
#let backdrop(shades, pale: false) = if pale { sky(shades.glow, shades.glow.lighten(70%)) + rays(16, 0.3) } else {
  sky(shades.deep, shades.deep.mix(shades.main)) + rays(28, 0.08)
}
