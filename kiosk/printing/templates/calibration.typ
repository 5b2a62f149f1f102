// One sheet, printed on both sides, that measures how far off a printer puts backs and labels.
#import "parts.typ": *
#let data = json(bytes(sys.inputs.data))
#let (width, height) = papers.at(data.paper)
#show: base
#set text(size: 10.5pt)
#set par(leading: 0.6em)
#set document(title: "Printer calibration", date: datetime.today())
#set page(width: width, height: height, margin: 0mm)

#let words(y, title, body) = at(20mm, y, block(width: width - 40mm)[#text(size: 13pt, weight: "black", title) #v(3mm, weak: true) #body])
#let label(x, y, body) = at(x - 10mm, y - 2mm, box(width: 20mm, height: 4mm, align(center + horizon, text(size: 7pt, body))))
#let (middle, backs-y) = (width / 2, 72mm)

// Millimetre squares round a point, numbered to the right and down.
#let scales(y) = {
  let reach = data.reach * 1mm
  for n in range(-data.reach, data.reach + 1) {
    let numbered = calc.rem(n, 5) == 0
    let (stroke, far) = if numbered { (0.45pt + black, reach + 3mm) } else { (0.2pt + luma(110), reach + 1.5mm) }
    at(middle + n * 1mm, y - far, line(length: 2 * far, angle: 90deg, stroke: stroke))
    at(middle - far, y + n * 1mm, line(length: 2 * far, stroke: stroke))
    if numbered { label(middle + n * 1mm, y - reach - 5mm, str(n)); label(middle - reach - 6mm, y + n * 1mm, str(n)) }
  }
  label(middle, y - reach - 9mm, "first number")
  label(middle - reach - 19mm, y, "second number")
  label(middle + reach + 15mm, y, "lines 1 mm apart")
}

#page({
  words(16mm, "1. Size")[Print on both sides of thin paper, turning on the long edge. At actual size, this bar is 100 mm long.]
  at(middle - 50mm, 30mm, rect(width: 100mm, height: 2mm, fill: black))
  words(40mm, "2. Backs")[Turn the sheet over, and hold it up to a light.]
  at(middle - 17mm, backs-y, line(length: 34mm, stroke: 1.1pt))
  at(middle, backs-y - 17mm, line(length: 34mm, angle: 90deg, stroke: 1.1pt))
  words(height / 2 - 42mm, "3. Labels")[
    Fold the sheet exactly in half, unfold it, and fold it in half the other way. Read where the creases cross this grid.
    Those two numbers are the offset for *labels*.
  ]
  scales(height / 2)
  words(height / 2 + 28mm, "4. Bottom margin")[
    Look for a black bar at the bottom of this page. If it is missing, set *Short page* to Yes.
  ]
  words(height / 2 + 50mm, "5. Enter the numbers")[
    In the kiosk, choose Cards, then Printer. Or run `cardbooth cards printer --backs 1.5,-2 --labels 0,1`, with your own numbers.
    Add `--short-page` if the bar is missing.
  ]
  at(middle - 30mm, height - 10.5mm, rect(width: 60mm, height: 1mm, fill: black))
})
#page({
  words(24mm, "2. Backs")[Read where the cross on the other side shows through this grid. Those two numbers are the offset for *backs*.]
  scales(backs-y)
})
