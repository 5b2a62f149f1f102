// A coat of arms, put together from a design's name. It bears the team's emblem, so it suits any theme.
// See scenery.typ for the canvas.
#import "scenery.typ": *

#let outline = rgb("#17171f")
#let gold = rgb("#ffd23f")
#let metals = ("#ffd23f", "#f4f6fa", "#ff9838", "#5fe0c8", "#c4ec5a", "#f2a6c8").map(rgb)

#let shields = (
  "M-25 24H25V54Q25 76 0 88-25 76-25 54Z",
  "M0 19Q12 27 27 24 29 72 0 89-29 72-27 24-12 27 0 19Z",
  "M-18 22H18L27 31V66L0 89-27 66V31Z",
  "M-27 26Q-13 18 0 25 13 18 27 26 20 42 26 58 26 78 0 88-26 78-26 58-20 42-27 26Z",
  "M0 18 29 34V70L0 88-29 70V34Z",
  "M-24 23H24V86L0 76-24 86Z",
)
#let divisions = (
  "M0 0H40V100H0Z", "M-40 10 40 96V0H-40Z", "M-40 96 0 50 40 96V100H-40Z", "M-40 0H40V36H-40Z",
  "M-21 0h8v100h-8ZM-4 0h8v100h-8ZM13 0h8v100h-8Z", "M-40 62q10-9 20 0t20 0 20 0 20 0V100H-40Z", "M-40 20 0 56 40 20V92L0 56-40 92Z",
)

// What stands to the right of the shield. It is mirrored on the left.
#let supporters(metal, cloth) = (
  wings: shape("M20 44Q34 18 68 12 66 25 55 31L63 32Q59 43 47 45L54 49Q48 57 38 57L42 63Q32 70 20 66Z", metal)
    + shape("M26 46Q38 34 55 31M27 53Q36 46 47 45M26 60Q32 56 38 57", none),
  flags: shape("M-30 98 44 8 47 10-26 100Z", rgb("#8a5636")) + shape("M44 12Q54 24 70 24L60 33 64 45Q42 46 29 30Z", cloth)
    + shape("M40 17Q50 29 64 29L60 33 61 37Q44 36 35 23Z", metal) + shape(round(46, 8, 3.4), gold),
  laurel: shape("M8 92Q52 78 42 24", none, more: "stroke-width='2'") + ((20, 87, 70), (31, 78, 50), (39, 66, 30), (43, 52, 12), (44, 38, -4), (42, 26, -20)).map(((x, y, turn)) => (
    "<g transform='translate(" + numbers(x, y) + ") rotate(" + numbers(turn) + ")'>" + mirrored(shape("M0 0Q11-2 10-15-1-12 0 0Z", metal)) + "</g>"
  )).join(),
  flames: shape("M16 86Q56 84 56 50 51 56 47 55 56 36 44 16 43 30 35 33 36 20 24 12L16 40Z", metal)
    + shape("M18 78Q44 76 45 62 40 66 37 64 44 52 40 42 34 52 20 48Z", white, more: "stroke='none' fill-opacity='.65'"),
  bolts: shape("M22 42 40 20 43 30 66 12 49 44 45 35 24 56Z", metal) + shape("M22 60 44 54 43 62 68 64 36 74 38 66 20 72Z", metal),
  drapes: shape("M14 22Q40 10 50 28 42 28 42 36 58 38 56 56 50 48 44 52 54 66 42 82 40 70 20 74Z", cloth)
    + shape("M22 30Q34 24 42 36 34 38 34 46 42 46 44 52 34 58 36 70L22 66Z", metal),
).values()

// By tier, what stands over the shield.
#let crowns = (
  "",
  shape(twinkle(0, 12, 9), gold),
  shape(twinkle(0, 11, 9) + twinkle(-15, 15, 6) + twinkle(15, 15, 6), gold),
  shape("M-13 23-16 8-7 14 0 4 7 14 16 8 13 23Z", gold),
  shape("M-18 24-24 7-14 14-10 4-5 13 0 1 5 13 10 4 14 14 24 7 18 24Q0 20-18 24Z", gold) + shape("M0 13 3 17 0 21-3 17Z", white),
)

// `charge` and `badge` are SVG on a square of 100. One fills the shield, and the other is on the ribbon below.
#let crest(roll, shades, charge, badge, tier: 0) = {
  let metal = choose(roll, "metal", metals)
  let form = roll("shield", shields.len())
  let (shield, clip) = (shields.at(form), "shield" + str(form))
  "<g stroke='" + paint(outline) + "' stroke-width='1.2'>"
  mirrored(choose(roll, "supporters", supporters(metal, shades.main)))
  shape(shield, outline, more: "stroke-width='6.4'")
  shape(shield, shades.deep, more: "stroke-width='4' stroke='" + paint(if tier >= 3 { gold } else { metal }) + "'")
  "<clipPath id='" + clip + "'><path d='" + shield + "'/></clipPath>"
  shape(choose(roll, "division", divisions), shades.main, more: "stroke='none' fill-opacity='.6' clip-path='url(#" + clip + ")'")
  shape(shield, none)
  moved(-18, 32, 0.36, "<g stroke='none'>" + charge + "</g>")
  crowns.at(tier)
  mirrored(shape("M26 83 48 80 43 87 50 93 28 95Z", rgb("#d9cba8")))
  shape("M-33 79Q0 87 33 79V90Q0 98-33 90Z", rgb("#fbf3df"))
  moved(-9, 79, 0.18, "<g stroke='none'>" + badge + "</g>")
  "</g>"
}
