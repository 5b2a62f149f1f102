// The pieces, objectives and markers for TF2's printed maps.
#import "parts.typ": drawing
#import "faces/tf2.typ": bare, classes, disc, effects, features, inked, lit, shape
#import "tokens.typ": lettered, token, token-sheet

#let sides = (
  (name: "RED", fill: rgb("#f6bcc0"), coat: "#c8283c", band: none),
  (name: "BLU", fill: rgb("#bcd4fa"), coat: "#2f5fd0", band: rgb("#162e8a")),
)
#let case = bare("M36 30V17H64V30") + shape("M8 30H92V88H8Z", fill: "COAT") + bare("M8 55H92") + lit("M42 48H58V64H42Z")
#let flag = shape("M36 16H94L80 36 94 56H36Z", fill: "COAT") + lit("M30 14H38V94H30Z")
#let barrier = bare("M24 60V92M76 60V92") + lit("M6 26H94V60H6Z") + bare("M20 60 40 26M45 60 65 26M70 60 90 26")
#let cart = disc(50, 36, 22, fill: "#737a8c") + lit("M6 38H94L82 76H18Z") + disc(30, 80, 11) + disc(70, 80, 11)

// `modes` are those of the maps that were printed: no other mode's objectives are.
#let tf2-tokens(paper, size, modes, captures, points) = {
  let drawn(elements, coat) = drawing.with(inked(elements, coat: coat))
  let of(side, elements, words) = token(size, side.fill, drawn(elements, side.coat), words, corner: side.name, band: side.band)
  let plain(picture, words) = token(size, rgb("#fbf7ec"), picture, words)

  let teammates(side) = classes.pairs().map(((name, pawn)) => of(side, pawn, name))
  let extras(side) = (
    of(side, effects.sentry_gun, "Sentry Gun"),
    of(side, effects.teleport_entry, "Entry"),
    of(side, effects.teleport_exit, "Exit"),
    of(side, features.healing, "Dispenser"),
    of(side, features.splash, "Trap"),
    of(side, barrier, "Barrier"),
    of(side, effects.compression_blast, "Machine"),
    ..(of(side, effects.ubercharge, "Shield"),) * 2,
  )
  let markers = (
    ..(plain(drawn(features.burning, "none"), "Burning"),) * 4,
    ..(plain(drawn(effects.cloak, "none"), "Hidden"),) * 2,
    plain(lettered("!"), "Stunned"),
    ..(plain(lettered("±"), "Effect"),) * 2,
  )

  let (uses, objectives) = ((), sides.map(_ => ()))
  if "intelligence" in modes {
    uses.push([The Intel goes under its carrier.])
    objectives = objectives.zip(sides).map(((row, side)) => {
      row + (of(side, case, "Intel"),) + range(1, captures + 1).map(n => {
        token(size, side.fill, lettered(str(n)), "Capture", corner: side.name, band: side.band)
      })
    })
  }
  if "control-point" in modes {
    uses.push([A flag goes by each point that a side holds.])
    objectives = objectives.zip(sides).map(((row, side)) => row + (of(side, flag, "Point"),) * points)
  }
  if "payload" in modes {
    uses.push([The cart starts on CART.])
    objectives.push((plain(drawn(cart, "none"), "Cart"),))
  }

  let damage = ((plain(lettered("1"), "Damage"),) * 9,) + ((plain(lettered("3"), "Damage"),) * 9,)
  token-sheet(paper, "TF2 tokens", (
    ("Teammates", [They stand on the map. Lay each one's card, and its weapon, beside the map.], sides.map(teammates)),
    ("Buildings and markers", [A building stands on the map. A marker goes on its teammate's card.], (..sides.map(extras), markers)),
    ..if uses != () { (("Objectives", uses.join(" "), objectives),) },
    ("Damage", [It goes on the card of the teammate or building, which falls when damage reaches its Health.], damage),
  ))
}
