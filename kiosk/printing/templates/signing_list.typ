// The list that whoever takes an envelope signs.
#import "handout.typ": *

#show: handout.with("Hand-outs")
#let sides = (46mm, 30mm, 14mm)
#let cell(column, body, ..style) = fit(sides.at(column) - 3mm, 8mm, 10pt, body, where: left + horizon, ..style)

#v(2mm)
*#data.totals.* Count your cards, then sign. If an envelope is lost, tell the booth at once, so that its cards can be voided.

#table(
  columns: (..sides, 1fr, 1fr, 20mm),
  rows: (8mm, 10.5mm),
  align: (column, _) => horizon + if column == 2 { right } else { left },
  inset: (x: 1.5mm, y: 0mm),
  fill: (_, row) => if row == 0 { pale },
  stroke: (column, _) => (bottom: 0.5pt + luma(150), left: if column > 2 { 0.5pt + luma(200) }),
  table.header(..("Place", "Sheets", "Cards", "Taken by", "Signature", "When").map(strong)),
  ..data.rows.map(row => (cell(0, row.place, weight: "black"), cell(1, row.sheets, dir: ltr), row.cards, [], [], [])).flatten(),
)
