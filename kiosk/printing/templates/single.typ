// One card a page.
#import "card.typ": *
#show: base
#set page(width: card-width, height: card-height, margin: 0mm)
#for data in json(bytes(sys.inputs.data)).cards { page(at(0mm, 0mm, card(data))) }
