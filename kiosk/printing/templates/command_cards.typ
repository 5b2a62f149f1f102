// Three cards to cut apart, so that a reader cannot catch the wrong one.
#import "handout.typ": *
#import "teams.typ": emblem, teams
#show: handout.with("Command cards")

Cut these apart, and keep them on the staff's side of the desk. They work with a hand reader, on this event's counting desk. A question on the screen always needs the key.

#let tick = drawing("<path d='M14 54 40 80 88 22' fill='none' stroke='#fff' stroke-width='16'/>", 22mm)
#for card in data.cards {
  let team = teams.at(card.command, default: none)
  let (fill, picture, words) = if team == none {
    (rgb("#14532d"), tick, [Check the number against the pile first.])
  } else { (team.deep, emblem(team, 22mm), [The player's team.]) }
  block(width: inner, height: 64mm, spacing: 4mm, radius: 3mm, stroke: (thickness: 0.5pt, dash: "dashed"), {
    at(4mm, 4mm, box(width: inner - 68mm, height: 56mm, radius: 2mm, fill: fill, inset: 6mm, {
      set text(fill: white, size: 12pt)
      grid(columns: 2, column-gutter: 4mm, align: horizon, picture, fit(
        inner - 106mm, 22mm, 36pt, upper(if team == none { card.command } else { team.name }),
        where: left + horizon, weight: "black", style: "italic", fill: white,
      ))
      place(bottom, stack(spacing: 2mm, words, fit(inner - 80mm, 5mm, 10pt, house.event, where: left + horizon, weight: "black", fill: yellow)))
    }))
    at(inner - 50mm, 14mm, image(bytes(card.qr), width: 36mm))
  })
}
