// One card, bare face or back a page.
#import "card.typ": *
#let data = json(bytes(sys.inputs.data))
#show: base
#set document(title: "Cards", date: datetime.today())
#set page(width: card-width + 2 * bleed, height: card-height + 2 * bleed, margin: 0mm)
#for (kind, draw) in (cards: card, faces: face, backs: back) {
  for each in data.at(kind, default: ()) { page(foreground: at(bleed, bleed, draw(each)))[] }
}
