// The game, for somebody who walks past.
#import "handout.typ": *
#import "figures.typ": canvas, dice, figure, landscape, moved
#import "faces/heroes.typ": emblem, symbols, teams
#show: handout.with("Collect the cards")

#let or-else(words, otherwise) = if words == "" { otherwise } else { words }
#let (half, tall) = (inner / 2 - 1.5mm, height - 206mm)

#let side(name, cast) = {
  let team = teams.at(name)
  let person(who, symbol) = figure(dice(who), team, symbols.at(symbol), wicked: name == "villains", tier: 3)
  let picture = {
    landscape(dice(name), team, 3)
    moved(-38, 36, 0.64, person(cast.at(1), "paper")) + moved(38, 36, 0.64, person(cast.at(2), "scissors"))
    moved(0, 14, 0.86, person(cast.at(0), "rock"))
  }
  box(width: half, height: tall, radius: 3mm, clip: true, fill: team.deep, {
    at(0mm, 0mm, canvas(picture, half, tall - 15mm))
    place(bottom + center, dy: -3mm, grid(
      columns: 2, column-gutter: 3mm, align: horizon, emblem(team, 9mm), loud(26pt, upper(name), fill: white),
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
  place(center + horizon, dy: -18mm, circle(radius: 10mm, inset: 0mm, fill: yellow, stroke: 1mm + white, align(center + horizon, loud(26pt, "VS"))))
})
#step(1, "Pick a side", 34mm, words(12mm, 15pt, "Heroes or Villains? Every card scores for the side that you pick, whatever its colour."))
#step(2, "Find cards", 38mm, words(18mm, 17pt, or-else(house.find, "They are all over the event. Look around, ask, and trade."), weight: "black"))
#step(
  3, "Bring them in", 52mm,
  words(9mm, 22pt, "To " + or-else(house.bring, "the card booth"), weight: "black"),
  words(7mm, 18pt, "Until " + or-else(house.until, "the booth closes"), weight: "black"),
  words(5mm, 14pt, "We count and punch each card once. You keep it."),
)
#block(spacing: 3mm, width: inner, height: 15mm, radius: 3mm, fill: deep, align(
  center + horizon, loud(21pt, "THE SIDE WITH MORE POINTS WINS", fill: yellow),
))
