// A costumed character, head and shoulders, put together from a design's name. See scenery.typ for the canvas.
#import "scenery.typ": *

#let outline = rgb("#17171f")
#let gold = rgb("#ffd23f")
#let skins = ("#ffdcbf", "#f2c094", "#d99e6b", "#b0764a", "#8a5636").map(rgb)
#let odd-skins = ("#a9d98a", "#c9b3ef", "#b9d6e0", "#e9e4da", "#8fd3c0", "#f2a6c8", "#a9aebd").map(rgb)
#let hairs = ("#2b2230", "#5b3520", "#c8551b", "#f2c94c", "#eceff4", "#e2559b", "#2fb5a8").map(rgb)
#let trims = ("#ffd23f", "#f4f6fa", "#ff9838", "#5fe0c8", "#c4ec5a").map(rgb)
#let bare = "stroke='none'"

#let jaws = (
  "M-15 34Q-15 20 0 20T15 34V47Q13 60 0 63-13 60-15 47Z",
  "M-15 34Q-15 20 0 20T15 34V53L9 63H-9L-15 53Z",
  "M-15 34Q-15 20 0 20T15 34Q20 62 0 62T-15 34Z",
  "M-15 34Q-15 20 0 20T15 34V45Q9 59 0 65-9 59-15 45Z",
)

// Each is (what lies behind the head, what lies over it).
#let headgear(hair, suit, trim, wicked) = {
  let cap = shape("M-16 38Q-18 17 0 17T16 38L9 31 0 35-9 31Z", suit)
  let fringe = shape("M-16 41Q-21 15 0 16T16 41Q13 31 6 27-2 35-13 33Z", hair)
  let mane = shape("M-16 28Q-26 46-25 70-12 74 0 66 12 74 25 70 26 46 16 28Z", hair)
  let either = (
    ("", shape("M-16 40-22 25-15 25-17 12-8 18-3 6 3 16 13 8 13 19 22 18 17 28 16 40 11 30 3 32-3 28-11 31Z", hair)),
    (mane, fringe),
    (shape("M0 7Q24 14 25 46 25 64 12 72H-12Q-25 64-25 46-24 14 0 7Z", suit.darken(25%)), shape("M-18 44Q-18 16 0 15T18 44Q12 30 0 27-12 30-18 44Z", suit)),
    (mane, fringe + shape("M-14 24-17 8-8 15 0 4 8 15 17 8 14 24Q0 20-14 24Z", gold)),
    ("", cap + shape("M-4 28Q-7 10 0 3 7 10 4 28L0 32Z", trim)),
    (mirrored(shape("M6 20 19 6Q22 20 16 34Z", suit) + shape("M12 20 17.5 13 17 25Z", trim, more: bare)), cap),
  )
  either + if wicked {(
    (mirrored(shape("M9 22Q22 20 21 4 33 22 15 33Z", rgb("#f3ead2"))), cap),
    ("", shape("M-12 26-15 4H15L12 26Z", outline.lighten(18%)) + shape("M-13 19H13L12 26H-12Z", trim) + shape("M-24 25Q0 30 24 25 22 32 0 32T-24 25Z", outline.lighten(18%))),
    (mane, shape("M-13 26Q-6 8 6 3L21 9 9 11 14 26Z", suit) + shape("M-29 31Q0 17 29 31 0 35-29 31Z", suit.darken(25%))),
    (mirrored(shape("M10 24 26 17 22 26 31 29 23 35 29 43 14 44Z", hair)), ""),
  )} else {(
    (mirrored(shape("M14 38Q14 20 30 11 31 19 26 22 29 27 23 30 24 36 14 38Z", white)), cap),
    (mirrored(shape(round(16, 16, 9), hair)), fringe),
    (shape("M6 18Q18 2 28 16 33 32 26 52 22 34 15 28Z", hair), fringe),
    ("", shape("M-16 40Q-20 24-12 20-10 8 6 10 16 11 21 7 22 18 16 24 18 32 16 40L12 29Q0 32-12 29Z", hair)),
  )}
}

#let eyes(roll, suit, trim, wicked) = {
  let slit = if wicked { "M3 44 12 39Q11 47 3 44Z" } else { "M3 43Q7 37.5 12 42 8 46 3 43Z" }
  let brow = shape(if wicked { "M2.5 41 12 35.5" } else { "M3.5 37Q8 35 12 37.5" }, none, more: "stroke-width='1.7'")
  let open = mirrored(shape(slit, white, more: "stroke-width='.8'") + shape(round(7, 42.6, 1.7), outline, more: bare) + brow)
  let lenses = mirrored(shape(slit, white, more: bare))
  choose(roll, "eyes", (
    open,
    shape("M0 39 19 33Q19 49 7 49L0 46-7 49Q-19 49-19 33Z", suit.darken(35%)) + lenses,
    shape("M16 39 28 34 25 41 30 47 16 44ZM-16 37H16V47H-16Z", trim.darken(12%)) + mirrored(shape(slit, white, more: "stroke-width='.9'")),
    shape("M-17 37 0 39 17 37 15 47H4L0 44-4 47H-15Z", trim) + shape("M-11 45-7 40M-6 45-3 41", none, more: "stroke='#fff'"),
    if wicked { open + shape("M-15 33 15 45", none) + shape("M2 39H13Q13 49 7 49T2 39Z", outline) } else { open },
  ))
}

#let mouth(roll, wicked) = {
  let smile = shape("M-5 54Q1 58 6 53", none)
  choose(roll, "mouth", if wicked {(
    shape("M-9 51Q0 55 9 51 6 60 0 60T-9 51Z", white) + shape("M-4 53V58.5M0 53.5V60M4 53V58.5", none, more: "stroke-width='.6'"),
    mirrored(shape("M2.5 55 4.5 59.5 6 54Z", white, more: "stroke-width='.7'")) + shape("M-8 53Q0 57 8 53", none),
    shape("M-6 57Q0 53 6 56", none),
    shape("M-6 56Q2 57 8 52", none),
    shape("M-5 55Q3 55 8 51 7 59 0 58.5Z", white, more: "stroke-width='1'"),
  )} else {(
    smile,
    shape("M-7 52.5Q0 54.5 7 52.5 5 59 0 59T-7 52.5Z", white),
    shape("M-4 55.5Q1 56.5 5 54", none),
    shape("M-6 55Q0 59 6 55", none),
  )})
}

// `badge` is SVG on a square of 100, and goes on the chest.
#let figure(roll, shades, badge, wicked: false, tier: 0) = {
  let skin = choose(roll, "skin", if wicked { odd-skins } else { skins })
  let hair = choose(roll, "hair", hairs)
  let trim = if tier >= 3 { gold } else { choose(roll, "trim", trims) }
  let suit = rgb(oklch(choose(roll, "suit", (shades.main, shades.main.darken(25%), shades.deep.lighten(12%)))).rotate((roll("dye", 5) - 2) * 14deg))
  let (behind, over) = choose(roll, "headgear", headgear(hair, suit, trim, wicked))
  let wide = 30 + 3 * roll("build", 4)
  let cape = if wicked { "M8 72 19 40 25 55 36 48 35 68Q50 78 54 104H0Z" } else { "M0 66Q30 60 44 74 54 86 64 104H0Z" }
  let head = {
    mirrored(shape("M14 41Q20 38 19 45 18 50 14 50Z", skin))
    let jaw = roll("jaw", jaws.len())
    shape(jaws.at(jaw), skin)
    "<clipPath id='jaw" + str(jaw) + "'><path d='" + jaws.at(jaw) + "'/></clipPath>"
    shape("M9 18Q13 50 2 66H22V18Z", outline, more: bare + " fill-opacity='.13' clip-path='url(#jaw" + str(jaw) + ")'")
    shape("M1 46 2.5 50H-.5", none, more: "stroke-width='.9'")
    mouth(roll, wicked)
    over
    eyes(roll, suit, trim, wicked)
  }
  let tilted(body) = "<g transform='rotate(" + numbers((roll("tilt", 5) - 2) * 3) + " 0 62)'>" + body + "</g>"
  "<g stroke='" + paint(outline) + "' stroke-width='1.2'>"
  if tier >= 2 or roll("cape", 3) > 0 { mirrored(shape(cape, if wicked { shades.deep.darken(20%) } else { trim.darken(8%) })) }
  tilted(behind)
  shape("M-8 66L" + numbers(6 - wide, 72) + "Q" + numbers(-wide - 3, 76, -wide - 4, 104) + "H" + numbers(wide + 4) + "Q" + numbers(wide + 3, 76, wide - 6, 72) + "L8 66Z", suit)
  mirrored(shape("M" + numbers(wide - 9, 88) + "l-1 16", none) + choose(roll, "costume", (
    shape("M9 67 16 69 12 104H7Z", trim),
    shape("M" + numbers(wide - 14, 70) + "q14-6 20 13-13 1-20-13Z", trim),
    shape("M0 80 9 66 18 70 0 92Z", trim),
    shape("M" + numbers(wide - 14, 71) + "l5-10 3 8 9-6-1 9 8 1-5 9q-12 0-19-11Z", if wicked { rgb("#8b90a0") } else { trim }),
  )))
  shape("M-7 56V67Q0 75 7 67V56Z", skin.darken(14%))
  shape("M-13 78H13V88Q11 96 0 99-11 96-13 88Z", white)
  moved(-8.5, 78.8, 0.17, "<g stroke='none'>" + badge + "</g>")
  tilted(head)
  "</g>"
}
