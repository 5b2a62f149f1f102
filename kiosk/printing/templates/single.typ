// One card a page.
#import "card.typ": *
#let data = json(bytes(sys.inputs.data))
#show: base
#set document(title: "Cards", date: datetime.today())
#set page(width: card-width + 2 * bleed, height: card-height + 2 * bleed, margin: 0mm)
#for each in data.cards.map(card) + data.at("backs", default: ()).map(back) { page(foreground: at(bleed, bleed, each))[] }
