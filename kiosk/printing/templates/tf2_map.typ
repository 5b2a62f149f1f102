// A TF2 map a page, with squares as large as the paper allows, and then a sheet of tokens that fit them all.
#import "parts.typ": *
#import "tf2_scenery.typ": sample, terrain
#import "tf2_tokens.typ": tf2-tokens
#let data = json(bytes(sys.inputs.data))
#let (short, long) = (a4: (210mm, 297mm), letter: (215.9mm, 279.4mm)).at(data.paper)
#let margin = 12mm
#show: base
#set document(title: "TF2 maps", date: datetime.today())

#let key = (
  "#": "Sheds, crates and rocks are walls: they block moving and sight",
  "~": "Water: blocks moving",
  "I": "Intel starts here",
  "C": "The cart starts here",
  "G": "Its goal in a short game",
)

#let layout-of(map) = {
  let (columns, rows) = (map.rows.first().len(), map.rows.len())
  let (width, height) = if columns >= rows { (long, short) } else { (short, long) }
  let size = calc.min((width - 2 * margin - 5mm) / columns, (height - 2 * margin - 32mm) / rows)
  (columns: columns, rows: rows, width: width, height: height, size: size)
}

#for map in data.maps {
  let (columns, rows, width, height, size) = layout-of(map)
  let (x0, y0) = ((width - columns * size + 5mm) / 2, (height - rows * size + 8mm) / 2)
  let edge(words, w, h) = box(width: w, height: h, align(center + horizon, text(size: 9pt, weight: "black", words)))
  page(width: width, height: height, margin: 0mm, {
    at(x0, y0 - 19mm, fit(columns * size, 7mm, 22pt, map.name, where: left + horizon, weight: "black", style: "italic"))
    at(x0, y0 - 10mm, fit(columns * size, 4mm, 9pt, where: left + top, {
      [*#map.mode.* #map.goal]
      if map.short_goal != map.goal [ *Short game (house rule).* #map.short_goal]
    }))
    for x in range(columns) { at(x0 + x * size, y0 - 5mm, edge(numbering("A", x + 1), size, 5mm)) }
    for y in range(rows) { at(x0 - 6mm, y0 + y * size, edge(str(y + 1), 6mm, size)) }
    at(x0, y0, terrain(map, size))
    let shown = key.pairs().filter(((sign, _)) => sign in map.rows.join())
    at(x0, y0 + rows * size + 4mm, box(width: columns * size, {
      for (sign, meaning) in shown { box(stack(dir: ltr, spacing: 1.5mm, sample(sign, map.mode, 6mm), box(height: 6mm, align(horizon, meaning)), h(4mm))) }
    }))
  })
}

#let token-size = calc.min(19mm, ..data.maps.map(map => layout-of(map).size - 1mm))
#tf2-tokens(data.paper, token-size, data.modes, data.captures, data.points)
