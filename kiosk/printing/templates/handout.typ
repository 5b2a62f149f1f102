// The frame of the booth's own papers: a band with the title and the logo.
#import "parts.typ": *
#import "teams.typ": versus
#let data = json(bytes(sys.inputs.data))
#let (width, height) = papers.at(data.paper)
#let (deep, main, glow) = house-shades
#let (yellow, pale) = (rgb("#ffd23f"), rgb("#f1f1f5"))
#let inner = width - 28mm

#let loud(size, body, fill: deep) = text(size: size, weight: "black", style: "italic", fill: fill, body)
#let numbered(n, radius) = circle(radius: radius, inset: 0mm, fill: deep, align(center + horizon, loud(radius * 1.3, str(n), fill: white)))

#let handout(title, body) = {
  set document(title: title, date: datetime.today())
  set page(width: width, height: height, margin: (x: 14mm, y: 12mm))
  show: base
  set text(size: 10.5pt)
  set par(leading: 0.55em)
  show heading: it => block(above: 6mm, below: 3mm, loud(14pt, it.body))
  block(width: inner, height: 26mm, radius: 3mm, fill: deep, {
    at(6mm, 5.5mm, loud(30pt, upper(title), fill: white))
    at(6mm, 16.5mm, fit(inner - 44mm, 5mm, 12pt, if house.event == "" { versus } else { house.event }, where: left + horizon, weight: "black", fill: yellow))
    at(inner - 31mm, 3mm, logo(28mm, 20mm))
  })
  body
}
