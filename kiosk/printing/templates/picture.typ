// The picture that a built-in face draws for a design with no art, alone and twice as wide as it is high.
#import "scenery.typ": canvas
#let data = json(bytes(sys.inputs.data))
#import "faces/" + data.game + ".typ": scene
#set page(width: 2in, height: 1in, margin: 0mm)
#place(canvas(scene(data.face), 2in, 1in))
