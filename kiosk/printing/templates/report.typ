// The committee's report. Its charts come as shares of their boxes, from kiosk/features/report/charts.py.
#import "handout.typ": *
#import "teams.typ": emblem, teams

#let (grey, rule) = (luma(95), luma(215))
#let small(body, size: 8pt, ..style) = text(size: size, fill: grey, ..style, body)
#let line-of(width, height, size, body, ..style) = fit(width, height, size, body, where: left + horizon, ..style)
#let section(title, note, body) = block(breakable: false, above: 7mm, width: 100%, {
  block(below: if note == "" { 3.5mm } else { 2mm }, loud(14pt, title))
  if note != "" { block(below: 3.5mm, small(size: 9.5pt, note)) }
  body
})

#let totals(score) = grid(columns: (1fr, 1fr), gutter: 4mm, ..teams.pairs().map(((key, team)) => {
  let wide = (inner - 4mm) / 2
  box(width: wide, height: 17mm, radius: 2.5mm, clip: true, fill: team.deep, {
    at(0mm, 15mm, rect(width: wide, height: 2mm, fill: team.main, stroke: none)) // as its line in the race
    at(3.5mm, 3mm, emblem(team, 11mm))
    at(17mm, 2mm, line-of(wide * 0.38, 13mm, 14pt, team.name, weight: "black", fill: white))
    at(wide * 0.6, 2mm, fit(wide * 0.4 - 4mm, 13mm, 26pt, score.at(key), where: right + horizon, weight: "black", fill: white))
  })
}))

// One line is dashed, so that the teams stay apart on a mono printer.
#let race(chart) = {
  let (x0, wide, tall) = (14mm, inner - 14mm, 50mm)
  let pen(key) = (paint: teams.at(key).main, thickness: 1.8pt, join: "round", dash: if key == "villains" { (4pt, 1.4pt) })
  block(below: 3.5mm, grid(
    columns: (1fr, auto, auto, auto, auto), column-gutter: (0mm, 2mm, 6mm, 2mm), align: horizon,
    small(weight: "black", size: 9pt)[The race, in points],
    ..teams.pairs().map(((key, team)) => (line(length: 8mm, stroke: pen(key)), text(size: 9pt, weight: "black", team.name))).flatten(),
  ))
  box(width: inner, height: tall + 5mm, {
    for (level, label) in chart.levels {
      at(x0, tall * (1 - level), line(length: wide, stroke: 0.4pt + rule))
      at(0mm, tall * (1 - level) - 2mm, fit(x0 - 1.5mm, 4mm, 8pt, label, where: right + horizon, fill: grey))
    }
    for (time, label) in chart.times {
      at(x0 + wide * time, 0mm, line(angle: 90deg, length: tall + 4mm, stroke: 0.4pt + rule))
      if time < 0.95 { at(x0 + wide * time + 1mm, tall + 1.8mm, small(label)) }
    }
    for (key, points) in chart.lines {
      let path = points.enumerate().map(((n, y)) => (wide * n / calc.max(1, points.len() - 1), tall * (1 - y)))
      if path != () { at(x0, 0mm, curve(stroke: pen(key), curve.move(path.first()), ..path.map(curve.line))) }
    }
  })
}

#let tiles = {
  let wide = (inner - 3mm * (data.figures.len() - 1)) / data.figures.len()
  grid(columns: data.figures.len(), gutter: 3mm, ..data.figures.map(figure => box(
    width: wide, height: 20mm, radius: 2.5mm, fill: pale, inset: (x: 3mm, y: 2mm), stack(
      line-of(wide - 6mm, 8mm, 20pt, figure.number, weight: "black", fill: deep),
      line-of(wide - 6mm, 4mm, 8.5pt, figure.label.replace(" ", "\u{a0}"), weight: "black"),
      line-of(wide - 6mm, 4mm, 8pt, figure.detail, fill: grey),
    ),
  )))
}

#let podium(title, players) = stack(
  block(height: 4.5mm, small(weight: "black", title)),
  ..players.map(((place, name, key, figure)) => grid(
    columns: (4mm, 6mm, 1fr, auto), rows: 5mm, align: horizon,
    text(size: 9pt, weight: "black", str(place)),
    box(fill: teams.at(key).deep, radius: 1mm, inset: 0.4mm, emblem(teams.at(key), 3.4mm)),
    line-of(52mm, 4.5mm, 9.5pt, name),
    small(size: 9pt, figure),
  )),
)

#let hours(days) = {
  let (gap, tall) = (4mm, 21mm)
  let wide = (inner - gap * (days.len() - 1)) / days.len()
  grid(columns: days.len(), gutter: gap, ..days.map(day => box(width: wide, height: tall + 13mm, {
    let step = wide / day.bars.len()
    let every = calc.ceil(6mm / step)
    let centred(n, y, body) = at(step * (n + 0.5) - 6mm, y, box(width: 12mm, align(center, body)))
    for (n, bar) in day.bars.enumerate() {
      let y = 3.5mm + tall * (1 - bar.height)
      at(step * (n + 0.1), y, rect(width: step * 0.8, height: tall * bar.height, fill: if bar.label == "" { glow } else { deep }))
      centred(n, y - 3mm, text(size: 8pt, weight: "black", bar.label))
      if calc.rem(n, every) == 0 { centred(n, tall + 4.7mm, small(size: 7pt, bar.hour)) }
    }
    at(0mm, tall + 3.5mm, line(length: wide, stroke: 0.5pt + grey))
    at(0mm, tall + 8.3mm, fit(wide, 5mm, 8.5pt, [*#day.day* #h(1mm) #small(size: 1em, day.visits)]))
  })))
}

// Rows of shares, in two columns if there are more than `alone`. Bars are drawn to the largest share.
#let shares(rows, alone, average: none) = {
  let columns = rows.chunks(if rows.len() > alone { calc.ceil(rows.len() / 2) } else { rows.len() })
  let wide = (inner - 7mm * (columns.len() - 1)) / columns.len()
  let (tall, size) = if columns.len() > 1 { (4.6mm, 8.5pt) } else { (5.4mm, 9.5pt) }
  let (named, percent, count, next) = (if columns.len() > 1 { 33mm } else { 55mm }, 9mm, if columns.len() > 1 and average != none { 18mm } else { 26mm }, 9mm)
  let bar = wide - named - percent - count - if average != none { next } else { 0mm } - 1mm
  let most = calc.max(0.01, ..rows.map(row => row.share).filter(share => share != none))
  let number(width, body, ..style) = fit(width, tall - 1mm, size, body.replace(" ", "\u{a0}"), where: right + horizon, ..style)
  grid(columns: columns.len(), gutter: 7mm, ..columns.map(column => stack(
    if average != none {
      box(width: wide, height: 4mm, align(right, small(size: 7pt)[
        Came back#box(width: next, if rows.first().next != "" [Next])
      ]))
    },
    ..column.map(row => box(width: wide, height: tall, {
      at(0mm, 0.2mm, line-of(named - 1mm, tall - 0.4mm, size, row.label))
      if row.share == none {
        at(named, 0.5mm, line-of(bar + percent, tall - 1mm, size - 1pt, "Mostly void", style: "italic", fill: grey))
      } else {
        let strong = average == none or row.share >= average
        at(named, 0.7mm, rect(width: bar * row.share / most, height: tall - 1.4mm, fill: if strong { main } else { glow }))
        at(named + bar + 1mm, 0.5mm, number(percent - 1mm, row.percent, weight: "black"))
      }
      at(named + bar + percent + 1mm, 0.5mm, number(count, row.count, fill: grey))
      if average != none { at(wide - next + 1mm, 0.5mm, number(next - 1mm, row.next)) }
    })),
  )))
}

#set page(footer-descent: 2mm, footer: context text(font: "Lato", size: 7.5pt, fill: grey)[
  Made with Cardbooth on #data.made #h(1fr) Page #counter(page).display("1 of 1", both: true)
])
#show: handout.with("Card game report")

#block(above: 6mm, below: 1mm, line-of(inner, 8mm, 20pt, data.headline, weight: "black", style: "italic", fill: deep))
#block(above: 0mm, below: 3.5mm, small(size: 9.5pt, data.status))
#if data.score != none { totals(data.score) }
#if data.race != none { block(above: 6mm, race(data.race)) }

#section("Who played", "", {
  tiles
  let podiums = (("Top collectors", data.collectors), ("Top duellists", data.duellists)).filter(each => each.last() != ())
  if podiums != () { block(above: 4mm, grid(columns: (1fr, 1fr), gutter: 8mm, ..podiums.map(each => podium(..each)))) }
})

#section("Visits by hour", data.busiest, if data.days != () { hours(data.days) })

#if data.places != () {
  let note = if data.places.len() > 1 [Darker bars are at or above these places’ average, #calc.round(data.average * 100)%. ]
  if data.places.first().next != "" { note += [“Next” is how many cards to give there next year.] }
  section("Cards that came back, by place", if note == none { "" } else { note }, {
    shares(data.places, 18, average: data.average)
    if data.left_out != "" { block(above: 2.5mm, small(data.left_out)) }
  })
}

#if data.rarities.len() > 1 { section("By rarity", "", shares(data.rarities, 5)) }

#section("What to print next year", data.basis, {
  set text(size: 9.5pt)
  grid(columns: (7.5mm, 1fr), row-gutter: 2.6mm, align: horizon, ..data.advice.enumerate().map(((n, advice)) => (
    numbered(n + 1, 2.6mm), [*#advice.headline* #advice.reason],
  )).flatten())
})
