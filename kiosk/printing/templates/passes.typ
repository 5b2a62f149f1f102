// Passes. The team shows as colour, word and emblem, so it survives a mono printer.
#import "labels.typ": *
#import "teams.typ": emblem, teams
#show: base
#set document(title: "Passes", date: datetime.today())

#let edge = 1.8mm // no colour this near the label's edge, where a printer's drift would show
#let (wide, tall) = (width - from - edge, height - 2 * edge)
#let pad = calc.min(1.6mm, wide / 16)
#let (band, foot) = (calc.min(tall * 0.22, wide * 0.26), calc.min(tall * 0.12, 3.4mm))
#let stripe = pad + 0.2mm
#let room = wide - 2 * pad

#let pass(player) = {
  let team = teams.at(player.team)
  qr(player.qr)
  at(from, edge, box(width: wide, height: tall - foot, radius: 1.6mm, clip: true, fill: team.deep, {
    // The dark shade of orange or gold is a brown, so stripes show the colour that was chosen.
    at(0mm, band - 0.3mm, rect(width: wide, height: stripe, fill: team.main, stroke: none))
    at(0mm, tall - foot - stripe, rect(width: wide, height: stripe, fill: team.main, stroke: none))
    at(pad, band * 0.1, emblem(team, band * 0.75))
    at(pad + band * 0.9, 0mm, fit(
      room - band * 0.9, band - 0.3mm, 11pt, team.word, where: left + horizon, weight: "black", fill: white,
    ))
    at(pad, band + pad, fit(
      room, tall - foot - band - 2 * pad - 0.5mm, 17pt, player.name,
      where: left + horizon, weight: "black", style: "italic", fill: white,
    ))
  }))
  at(from, edge + tall - foot, fit(
    wide, foot, 6.7pt, player.code.replace(" ", "\u{a0}"), where: center + bottom, font: "DejaVu Sans Mono", weight: "bold",
  ))
}

#if "alone" in data { page(width: width, height: height, margin: 0mm, pass(data.alone)) } else { label-pages(pass) }
