// What every game's face is drawn with. Places are measured from the card's top left corner.
// Organisers' stored templates import this file, so each name in it must go on drawing what it does.

#let card-width = 63mm
#let card-height = 88mm
// A face keeps above this line, but for `foot`: below it lie the QR's quiet zone and the punch target.
#let face-height = 53.2mm
#let ink = rgb("#17171f")

#let papers = (a4: (210mm, 297mm), letter: (215.9mm, 279.4mm))

// The event's name, and the organiser's logo and colours.
#let house = json("house.json")
#let bleed = house.bleed * 1mm

#let at(x, y, body) = place(top + left, dx: x, dy: y, body)

#let emoji-fonts = ("Noto Color Emoji", "Apple Color Emoji", "Segoe UI Emoji", "Twemoji Mozilla", "Noto Emoji")

#let base(body) = {
  // Any other installed font is tried after these. Left to itself, Typst may pick a display face for a script.
  let scripts = ("", " Arabic", " Hebrew", " Devanagari", " Thai", " CJK SC").map(script => "Noto Sans" + script)
  set text(font: ("Lato", ..scripts, ..emoji-fonts), fill: ink, size: 8pt, top-edge: "cap-height")
  set par(leading: 0.42em)
  body
}

// Between these a line may end: spaces, and scripts that are written without them.
#let gaps = " \u{200b}\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
#let (word, long-word) = (regex("[^" + gaps + "]+"), regex("[^" + gaps + "]{25,}"))
#let joined-emoji = regex("\p{Extended_Pictographic}[\u{fe0f}\p{Emoji_Modifier}]?(\u{200d}\p{Extended_Pictographic}[\u{fe0f}\p{Emoji_Modifier}]?)+")
#let right-to-left = regex("^\P{L}*[\p{Arabic}\p{Hebrew}\p{Syriac}\p{Thaana}\p{Nko}]")
#let tall = regex("[^\p{Latin}\p{Greek}\p{Cyrillic}\p{Common}]|\p{Emoji_Presentation}")
#let kana = regex("[\p{Hiragana}\p{Katakana}]")

#let breakable(words) = words.replace(long-word, found => found.text.clusters().chunks(4).map(array.join).join("\u{200b}"))

// Text as large as fits its box, up to `size`. With a `least` size, a string that is still too long loses its middle.
#let fit(width, height, size, body, where: center + horizon, least: none, ..style) = {
  let (body, words, script, leading) = (body, none, (:), 0.42em)
  if type(body) == str {
    body = breakable(body)
    words = body.matches(word).map(found => found.text).join("\n")
    if right-to-left in body { script.dir = rtl }
    if kana in body { script.lang = "ja" }
    if tall in body { (script, leading) = (script + (top-edge: 0.92em, bottom-edge: -0.22em), 0.16em) }
  }
  set par(leading: leading)
  context {
    let plain(s, body) = text(size: s, ..script, ..style, body)
    // A text font that has one part of a joined emoji would print that part alone, and report nothing missing.
    let sized(s, body) = plain(s, if type(body) == str and joined-emoji in body {
      show joined-emoji: set text(font: (..emoji-fonts, "Lato"), fallback: false)
      body
    } else { body })
    let overflows(s, body) = measure(sized(s, body), width: width).height > height
    let body = body
    let s = if words == none { size } else { size * calc.min(1, 0.99 * width / calc.max(measure(plain(size, words)).width, 1pt)) }
    if least == none {
      while s > 1.5pt and overflows(s, body) { s *= 0.92 }
    } else {
      if s < least { (s, body) = (least, body.clusters().join("\u{200b}")) }
      while s > least and overflows(s, body) { s = calc.max(least, s * 0.92) }
      let letters = body.clusters()
      let kept = letters.len()
      while kept > 3 and overflows(s, body) {
        kept -= calc.ceil(kept / 16)
        let last = calc.quo(kept, 3) // the end of an event's name is often its year
        body = (..letters.slice(0, kept - last), "…", ..letters.slice(letters.len() - last)).join()
      }
    }
    box(width: width, height: height, align(where, sized(s, body)))
  }
}

// Shades of one of the organiser's colours, dark enough to bear white text, or else `otherwise`.
#let shades(name, otherwise) = if name not in house.colours { otherwise } else {
  let colour = rgb(house.colours.at(name))
  let (lightness, chroma, hue, _) = oklch(colour).components()
  (deep: rgb(oklch(calc.min(lightness, 34%), chroma * 0.6, hue)), main: colour, glow: colour.lighten(45%))
}
#let house-shades = shades("main", (deep: rgb("#1d1f2b"), main: rgb("#565a78"), glow: rgb("#b4b8d6")))

// The organiser's logo, whole, on a white plate. Nothing if there is none.
#let logo(width, height) = if house.logo != none {
  let pad = height / 12
  box(width: width, height: height, fill: white, radius: 2 * pad, inset: pad, image(
    read(house.logo, encoding: none), width: width - 2 * pad, height: height - 2 * pad, fit: "contain",
  ))
}

// A drawing from SVG elements, on a square of 100 units.
#let drawing(elements, size) = image(
  bytes(
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100' stroke-linejoin='round' stroke-linecap='round'>"
      + elements
      + "</svg>",
  ),
  width: size,
  height: size,
)

// The organiser's picture, cropped to fill its window.
#let artwork(path, width, height) = box(
  width: width,
  height: height,
  clip: true,
  image(read(path, encoding: none), width: width, height: height, fit: "cover"),
)

// The free strip to the right of the QR's quiet zone, above the punch target.
#let foot(body) = at(36mm, 54.6mm, box(width: 25mm, height: 6.6mm, align(center + horizon, body)))
