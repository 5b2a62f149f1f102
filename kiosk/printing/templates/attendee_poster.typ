// The game, for somebody who walks past.
#import "handout.typ": *
#import "scenery.typ": canvas, dice, landscape, moved
#import "faces/heroes.typ": subject
#import "teams.typ": emblem, teams
#show: handout.with("Collect the cards")

#let or-else(words, otherwise) = if words == "" { otherwise } else { words }
#let (half, tall) = (inner / 2 - 1.5mm, height - 213mm)

#let side(name, cast) = {
  let team = teams.at(name)
  let person(who, symbol) = subject(who, name, symbol, 3)
  let picture = {
    landscape(dice(name), team, 3)
    if team.costumed { moved(-38, 36, 0.64, person(cast.at(1), "paper")) + moved(38, 36, 0.64, person(cast.at(2), "scissors")) }
    moved(0, if team.costumed { 14 } else { 8 }, 0.86, person(cast.at(0), "rock"))
  }
  box(width: half, height: tall, radius: 3mm, clip: true, fill: team.deep, {
    at(0mm, 0mm, canvas(picture, half, tall - 15mm))
    place(bottom + center, dy: -3mm, grid(
      columns: 2, column-gutter: 3mm, align: horizon, emblem(team, 9mm), context {
        let style = (weight: "black", style: "italic", fill: white)
        fit(calc.min(half - 20mm, measure(text(size: 26pt, ..style, upper(team.name))).width + 2mm), 9mm, 26pt, upper(team.name), ..style)
      },
    ))
  })
}

#let step(n, title, height, ..lines) = block(width: inner, height: height, fill: pale, radius: 3mm, spacing: 3mm, {
  place(left + horizon, dx: 5mm, numbered(n, 7.5mm))
  place(left + horizon, dx: 25mm, stack(spacing: 3mm, loud(26pt, upper(title)), ..lines))
})
#let words(height, size, body, ..style) = fit(inner - 30mm, height, size, body, where: left + horizon, ..style)

#block(spacing: 3mm, width: inner, height: tall, {
  at(0mm, 0mm, side("heroes", ("Lantern Moth", "Sergeant Slate", "Page Runner")))
  at(half + 3mm, 0mm, side("villains", ("Shear Terror", "The Forger", "Barber Noir")))
  place(center + horizon, dy: -12mm, circle(radius: 10mm, inset: 0mm, fill: yellow, stroke: 1mm + white, align(center + horizon, loud(26pt, "VS"))))
})
#step(1, "Pick a side", 28mm, words(
  11mm, 15pt, teams.heroes.name + " or " + teams.villains.name + "? Every card scores for the side that you pick, whatever its colour.",
))
#step(2, "Find cards", 30mm, words(13mm, 17pt, or-else(house.find, "They are all over the event. Look around, ask, and trade."), weight: "black"))
#step(
  3, "Bring them in", 41mm,
  words(7mm, 22pt, "To " + or-else(house.bring, "the card booth"), weight: "black"),
  words(5.5mm, 18pt, "Until " + or-else(house.until, "the booth closes"), weight: "black"),
  words(4mm, 14pt, "We count and punch each card once. You keep it."),
)

#let extra(title, body) = block(width: 100%, height: 32mm, radius: 3mm, stroke: 0.5mm + deep, inset: 4mm, {
  loud(17pt, upper(title))
  v(3mm, weak: true)
  text(size: 12pt, body)
})
#block(spacing: 3mm, grid(
  columns: (1fr, 1fr, ..if data.link_qr != none { (32mm,) }), column-gutter: 3mm,
  extra("Duel a friend", "Each card is rock, paper or scissors. Play at the booth, with punched cards too."),
  extra("Get a pass", "Ask at the booth. It gives you a name, and a place on the players' ladder."),
  ..if data.link_qr != none {
    (box(width: 32mm, height: 32mm, {
      at(3.5mm, 0.5mm, image(bytes(data.link_qr), width: 25mm))
      at(0mm, 28.5mm, fit(32mm, 3.5mm, 9pt, "Scan for more", weight: "black"))
    }),)
  },
))
#block(spacing: 3mm, width: inner, height: 12mm, radius: 3mm, fill: deep, align(
  center + horizon, loud(21pt, "THE SIDE WITH MORE POINTS WINS", fill: yellow),
))
