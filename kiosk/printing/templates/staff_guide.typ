// One sheet to keep beside the laptop: the steps on the front, and the cases on the back.
#import "handout.typ": *
#import "teams.typ": teams
#show: handout.with("Staff guide")

#let key(name) = box(fill: white, stroke: 0.05em + ink, radius: 0.2em, inset: (x: 0.25em), outset: (y: 0.22em), strong(name))
// The marks, as the screen draws them.
#let marks = (
  good: (text(font: "DejaVu Sans Mono", "√"), rgb("#005f00"), white),
  apart: ("X", rgb("#dda0ff"), ink),
  check: ("?", yellow, ink),
)
#let mark(name) = {
  let (sign, fill, colour) = marks.at(name)
  box(width: 1.2em, fill: fill, radius: 0.2em, outset: (y: 0.22em), align(center, text(fill: colour, weight: "black", sign)))
}
#let rows(..cells) = table(
  columns: (68mm, 1fr), inset: (x: 2.5mm, y: 1.9mm), stroke: none, fill: (_, row) => if calc.even(row) { pale }, ..cells,
)

#block(width: 100%, fill: yellow, radius: 2mm, inset: 6mm, loud(24pt, fill: ink)[Punch only when the screen says PUNCH.])

#v(1fr)
#grid(
  columns: (22mm, 1fr), row-gutter: 12mm, align: horizon,
  ..(
    [*Ask their team*, or show their pass. \ #box[#key[F2] #teams.heroes.name] #h(0.6em) #box[#key[F3] #teams.villains.name]],
    [*Deal a neat pile under the camera*, \ one card at a time. Or scan them.],
    [*Check the team. Press* #key[F5]. \ No pile? Check their number too.],
    [*At PUNCH, punch those marked* #mark("good") \ Hand them all back.],
  ).enumerate(start: 1).map(((n, step)) => (numbered(n, 8mm), text(size: 25pt, step))).join(),
)
#v(1fr)

#block(width: 100%, fill: pale, radius: 2mm, inset: 6mm, {
  set text(size: 17pt)
  set par(spacing: 1em)
  [
    #mark("good") good #h(1em) #mark("apart") set apart #h(1em) #mark("check") to check

    *No PUNCH?* Read the top line. #key[F5] is always safe.

    *The player leaves?* #key[Esc] cancels the visit.

    *F keys do nothing?* Hold #key[Fn]. More is on the back.
  ]
})

#pagebreak()
#set text(size: 11pt)

= The screen says
#rows(
  [#mark("apart") *Already counted*], [Punch it if it has no hole],
  [#mark("apart") *Flagged as used*, *Other game*], [Hand it back],
  [#mark("apart") *Unknown*], [Hand it back. If it is this event's, call the lead],
  [#mark("apart") *Void*], [Call the lead],
  [#mark("apart") *Left behind*, *Taken out*], [Do not punch it. If it is this player's, #key[Del] puts it back],
  [#mark("apart") *Not counted*, during PUNCH], [If it is this player's, #key[F6] adds it],
  [#mark("check") *Not read*], [Show it face up until it ticks. Then answer #key[F6] if asked],
  [#mark("check") *Looks used*, *Target hidden*], [Look at its target. With no hole or mark, answer #key[F6]],
  [#mark("check") *Whose card?* *Whose pass?*], [If it is this player's, answer #key[F6]],
  [*Which team?*], [Press the team key again. An idle desk forgets it],
  [*NOT COUNTED: do not punch*], [Do what the message says, or call the lead],
  [*Counting is over*, or *has stopped*], [Call the lead],
)

= When
#rows(
  [A wrong card or pass is on the stack], [Pick it with ↑ ↓, and press #key[Del] or #key[Backspace]],
  [A code is torn], [Type the 16 letters under the target, then #key[Enter]],
  [You counted for the wrong team], [#key[F4], Move the last visit],
  [You counted the wrong cards], [#key[F4], Undo the last visit. Fix the stack and count again],
  [PUNCH has left the screen], [#key[F4], List the last visit],
  [A good card has a hole], [Pick it. #key[F4], Flag the picked card],
  [The map of the table is backwards], [#key[F4], Turn the map],
  [The laptop has no F keys], [#key[←] is #teams.heroes.name and #key[→] is #teams.villains.name;. The same arrow again counts],
  [You have printed command cards], [Scan one in place of #key[F2], #key[F3] or #key[F5], except in a question],
  [The kiosk closed], [Start it again. The stack is still there],
)

#v(3mm)
In every question, #key[F5] loses nothing, #key[F6] is the other answer, and #key[Esc] goes back. #key[F1] is help, and #key[F9] is the menu. You can also click each button.
