// The frame of a game's rule book: numbered pages, example cards, dice, and a last page of player's aids to cut apart.
#import "parts.typ": *
#import "card.typ": machine-parts
#let data = json(bytes(sys.inputs.data))
#let (width, height) = papers.at(data.paper)
#let (yellow, pale) = (rgb("#ffd23f"), rgb("#f1f1f5"))
#let inner = width - 32mm
#let colour = state("colour", ink)

#let loud(size, body, fill: none) = context text(
  size: size, weight: "black", style: "italic", fill: if fill == none { colour.get() } else { fill }, body,
)
#let numbered(n) = context box(circle(radius: 2.7mm, inset: 0mm, fill: colour.get(), stroke: 0.4mm + white, align(
  center + horizon, loud(9pt, str(n), fill: white),
)))

#let rule-book(title, subtitle, deep, body) = {
  set document(title: title + " rules", date: datetime.today())
  show: base
  set text(size: 10.5pt)
  set par(leading: 0.6em, spacing: 1.1em)
  set list(spacing: 0.85em)
  set page(width: width, height: height, margin: (x: 16mm, top: 14mm, bottom: 17mm), footer: context text(
    size: 8pt, [#title #h(1fr) #counter(page).display()],
  ))
  colour.update(deep)
  show heading: it => block(above: 6mm, below: 3mm, sticky: true, loud(15pt, it.body))
  block(width: inner, height: 27mm, radius: 3mm, fill: deep, {
    at(6mm, 5.5mm, fit(inner - 44mm, 9mm, 30pt, upper(title), where: left + horizon, weight: "black", style: "italic", fill: white))
    at(6mm, 17mm, fit(inner - 44mm, 5mm, 12pt, subtitle, where: left + horizon, weight: "black", fill: yellow))
    at(inner - 31mm, 3.5mm, logo(28mm, 20mm))
  })
  body
}

// Numbered steps, or the key to a card's marks.
#let steps(..items) = grid(
  columns: (auto, 1fr), column-gutter: 2.5mm, row-gutter: 3.2mm, align: horizon,
  ..items.pos().enumerate(start: 1).map(((n, item)) => (numbered(n), item)).flatten(),
)

#let panel(body) = block(width: 100%, fill: pale, radius: 2.5mm, inset: 3.5mm, breakable: false, body)

// Rows of a name and what it means.
#let terms-table(first, ..rows) = table(
  columns: (first, 1fr), stroke: none, inset: (x: 2mm, y: 1.7mm), fill: (_, y) => if calc.even(y) { pale },
  ..rows.pos().map(((name, meaning)) => (strong(name), meaning)).flatten(),
)

// A card with no code, drawn by its game's `face`. `marks` are the places, on the full-size card, of numbered labels.
#let example(face, design, across, marks: ()) = {
  let share = across / card-width
  box(width: across, height: card-height * share, {
    at(0mm, 0mm, scale(share * 100%, reflow: true, box(
      width: card-width, height: card-height, radius: 3mm, clip: true, fill: white, stroke: 0.4mm + ink, {
        set text(size: 8pt)
        set par(leading: 0.42em)
        set align(top + left)
        face(design)
        at(0mm, 0mm, machine-parts((qr: none, code: "", target: false)))
      },
    )))
    for (n, (x, y)) in marks.enumerate(start: 1) { at(x * share - 2.7mm, y * share - 2.7mm, numbered(n)) }
  })
}

#let die(face, size: 7mm) = box(width: size, height: size, radius: size / 6, fill: white, stroke: 0.35mm + ink, baseline: 30%, {
  let pairs = (((1, 3), (3, 1)), ((1, 1), (3, 3)), ((1, 2), (3, 2))).slice(0, calc.quo(face, 2))
  for (x, y) in pairs.sum(default: ()) + if calc.odd(face) { ((2, 2),) } else { () } {
    at(size * (x / 4 - 0.09), size * (y / 4 - 0.09), circle(radius: size * 0.09, fill: ink))
  }
})

// One page with the same aid for each player.
#let players-aids(title, body) = page(footer: none, margin: (y: 12mm), {
  set text(size: 10.5pt)
  show heading: it => block(above: 4.5mm, below: 2.5mm, loud(12.5pt, it.body))
  let aid = context block(width: 100%, height: height / 2 - 19mm, radius: 3mm, stroke: 0.6mm + colour.get(), inset: 5mm, {
    loud(17pt, upper(title + ": player’s aid"))
    v(1mm)
    body
  })
  stack(spacing: 6.5mm, aid, line(length: 100%, stroke: (thickness: 0.2mm, dash: "dashed")), aid)
})
