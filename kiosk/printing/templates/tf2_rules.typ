// TF2's rule book. Its numbers, cards, maps and diagrams come from kiosk/features/games/tf2/rule_book.py.
#import "parts.typ": *
#import "rule_book.typ": *
#import "faces/tf2.typ": classes, face, inked
#import "tf2_scenery.typ": sample, terrain
#import "tf2_tokens.typ": sides
#show: rule-book.with("TF2", "RED against BLU: an unofficial fan game for two", rgb("#5a2a17"))

#let (full, short) = (data.full, data.short)
#let two(..cells) = grid(columns: (1fr, 1fr), column-gutter: 7mm, row-gutter: 4mm, ..cells)
#let caption(body) = block(above: 2mm, text(size: 9pt, body))

Lead nine teammates across a map, arm them, and outplay the other side. A short game has three teammates each.
You need two decks each, one die, a map and its tokens. At the kiosk, the screen is the map: scan a
card to play it.

= The cards

#let explained(kind, marks, ..notes) = stack(spacing: 3mm, align(center, example(face, data.cards.at(kind), 50mm, marks: marks)), text(size: 9pt, steps(..notes)))
#grid(
  columns: (1fr,) * 3, column-gutter: 5mm,
  explained("teammate", ((1mm, 2mm), (38mm, 77mm), (48mm, 77mm), (58mm, 77mm)),
    [*Teammate.* There is one of each class.], [*Speed:* squares in one move.], [*Health:* the damage that it can take.], [*Melee:* its cap with no weapon.]),
  explained("weapon", ((1mm, 2mm), (31.5mm, 62mm), (31.5mm, 73mm)),
    [*Weapon,* for this class. It stays on its teammate.], [The *cap* on its damage at each range.], [Anything else that it does.]),
  explained("maneuver", ((1mm, 2mm), (31.5mm, 62mm), (62mm, 58mm), (31.5mm, 73mm)),
    [*Maneuver,* for this class. It is played once.], [How long it lasts.], [The action that it uses up, if any.], [What it does.]),
)

= Set up

#steps(
  [Pick a map: its mode says how to win (page 3). Choose who is RED and who is BLU.],
  [Each player takes nine *teammates*, one of each class, and a *loadout deck* of up to #data.most_loadout weapons and
    maneuvers. Use a ready deck, or choose your own. The two kinds have different backs. Shuffle each.],
  [Draw #full.opening_loadout loadout cards and #full.opening_teammates teammate, and keep them hidden. RED goes first.],
)

#panel[
  *First game? Play three-a-side Arena.* Each player picks three classes and puts their tokens in their base. With the
  starter decks, take Scout, Soldier and Demoman for the Raiders, and Pyro, Engineer and Medic for the Wardens. If you
  draw a card that your three cannot play, put it aside and draw again. The last side standing wins.
]

#pagebreak()
= Your turn

#two(
  panel[
    #loud(12pt)[Setup phase]
    #steps(
      [*Draw* one card from each deck.],
      [You may *spawn* one teammate: put its token on a free square of your base.],
      [You may *attach* one weapon to a teammate of its class. Any weapon that it held is lost.],
    )
  ],
  panel[
    #loud(12pt)[Mission phase]

    Each teammate may *move* once and *attack* once, in either order. Play *maneuvers* at any point of this phase.

    Then burn any of your teammates that are on fire, and check the objective.
  ],
)

#let size = 12mm
#let mark(x, y, body) = at(x * size, y * size, box(width: size, height: size, align(center + horizon, body)))
#let pawn((x, y, side, role)) = mark(x, y, box(fill: sides.at(side).fill, stroke: 0.3mm + ink, radius: 1.5mm, inset: 0.6mm, drawing(
  inked(classes.at(role), coat: sides.at(side).coat), 0.75 * size,
)))
#let diagram(body) = box({ terrain(data.yard, size); body })

#two(
  [
    = Moving
    #diagram({
      for (x, y) in data.stands { mark(x, y, circle(radius: 2.4mm, fill: rgb("#2e9e4f"), stroke: 0.4mm + white)) }
      data.pieces.map(pawn).join()
    })
    #caption[With Speed #data.speed, the RED Soldier can end on any dot.]

    Move up to Speed squares, across or down but never diagonally. Walls, water and enemies block the way. You may
    pass a friend, but not stop on one.
  ],
  [
    = Range and sight
    #diagram({
      for (x, y, cap) in data.hits { mark(x, y, circle(radius: 3mm, inset: 0mm, fill: yellow, stroke: 0.3mm + ink, align(center + horizon, strong(str(cap))))) }
      pawn(data.pieces.first())
    })
    #caption[Its caps with a weapon that hits #data.caps.map(str).join(" ").]

    Count range in the same steps. Only walls block sight, which runs between the centres of two squares. It may
    graze one corner, but not pass between two.
  ],
)

= Attacking

Pick an enemy in range and in sight, and roll one die. It deals what it shows, up to the *cap* for that range. *A 6 is
critical,* and deals 6 whatever the cap. Any teammate can instead attack a square beside it in *melee*, with its Melee as
the cap and nothing from its weapon.

#align(center, table(
  columns: 7, stroke: none, fill: pale, inset: (x: 4mm, y: 2mm), align: center + horizon,
  strong[You roll], ..range(1, 7).map(die),
  strong[Damage with a cap of 3], ..range(1, 7).map(n => loud(13pt, str(if n == 6 { 6 } else { calc.min(n, 3) }))),
))

A teammate *falls* when its damage reaches its Health. Put its card at the bottom of your teammate deck: it returns
unhurt. Its weapon leaves the game, as does every spent maneuver.

*Bases are safe,* except in Arena. No enemy can enter yours, and nothing can attack into or out of one.

#pagebreak()
= Four ways to win

#let mode(key, rules, brief) = {
  let map = data.maps.at(key)
  (
    align(center, terrain(map, 6.4mm)),
    [
      #loud(12pt, map.mode) #h(1mm) #rules

      #text(size: 9pt)[*Short game.* #brief]
    ],
  )
}
#grid(
  columns: (84mm, 1fr), column-gutter: 5mm, row-gutter: 6mm,
  ..mode("arena",
    [Be the last side standing. All your teammates start in your base, and none comes back. Bases give no cover. If the
      last of both sides fall together, it is a draw.],
    [Nobody wins if both sides still stand after #short.arena.last_turn turns each.]),
  ..mode("intelligence",
    [Capture the enemy's Intel #full.captures times. End a move on it to pick it up, and in your base to capture it: it
      then goes back to its start. If its carrier falls, it lies there. A teammate who stands on your own Intel keeps it
      from being picked up.],
    [One capture wins. After #short.intelligence.last_turn turns each, the side with the enemy's Intel fewer steps from
      home wins. One that lies on its starting square does not count.]),
  ..mode("control-point",
    [Hold every point. You take a point if you end your turn on it with no enemy there, and already held the point or
      base next to it in the order 1, 2, 3… Points can be taken back.],
    [Each side starts with the point nearest its base, and wins with all the points but one. After
      #short.control-point.last_turn turns each, more points win.]),
  ..mode("payload",
    [The attacker must push the cart into the defender's base. It moves one square at the end of the attacker's turn, if
      an attacker is on or beside it and no defender is. Teammates in a base do not count. For RED to attack, swap bases, and BLU goes first.],
    [The defenders start in their base, and both players draw #short.payload.opening_loadout loadout cards. The cart moves
      #short.payload.cart_speed squares a push, and has #short.payload.last_turn turns to reach the goal flag.]),
)

#panel[
  *When time runs out.* A full game ends after the second player's turn once both loadout decks are empty. That is a stalemate, except
  in Payload, which the defender wins.

  *Short games* are a house rule, for three classes a side. An empty deck does not end one. If Intelligence or Control
  Point is level after the last turn, the side with more Health on the board wins.
]

#pagebreak()
= What the cards say

Play a maneuver with a teammate of its class, who must hold any weapon that it *requires*. If it *replaces* the move or
the attack, the teammate must not have used that yet, and now has. You cannot play a card that would do nothing.

#terms-table(
  36mm,
  ("A round", [Until your next turn starts. The same effect twice starts again, and does not add up unless it is permanent.]),
  ("Within 2", [Up to two steps away. An enemy must also be in sight, and outside its base. "Beside" is within 1.]),
  ("A friend", [Another of your teammates. A building is not one.]),
  ("A [4] die", [Roll one die, and count anything over 4 as 4. It has no critical.]),
  ("Flying", [Count steps as usual, over walls, water and pieces. Land on a free square where you could stand.]),
  ("Pushing and pulling", [In a straight line, along the row or column in which the two pieces are further apart (the row, if equal). It stops at anything in the way. Buildings do not move.]),
  ("More or less damage", [Roll and apply the cap first, then add or take away. This changes a critical too.]),
  ("Changed figures", [Speed, Health, Melee and range never go below 1, and Health never above #data.most_health. Extra range repeats the last cap.]),
  ("All beside the target", [That includes your own pieces, and the attacker, but nobody in a safe base. If two cards say this, only the larger counts.]),
  ("Burning", [A new fire replaces the old one, unless it would do less damage in all. A healing weapon puts it out. Buildings do not burn.]),
  ("Hidden", [Cloaked or disguised. It still takes damage that is for everybody in an area.]),
  ("An extra life", [When it would fall, it stays where it is with 1 Health. This works once.]),
  ("Cannot act", [No move, attack or maneuver.]),
  ("A second move or attack", [Only after the first, and at most one of each in a turn.]),
  ("When…", [An ability that one of these sets off never sets off another.]),
)

= Buildings

A building goes on a free square beside its builder, off the bases, the track and the Intel. It blocks enemies and can be
attacked, but holds no point and pushes no cart. It outlives its builder. You have one of each kind: a new one replaces
the old.

A *Sentry Gun* attacks once in each of your turns, from the turn that it is built. With both ends of a *teleport*
standing, a teammate beside the Entry may use its move to appear beside the Exit, unless it carries the Intel.

#v(1fr)
#text(size: 8pt)[
  This game is unofficial, and uses no artwork or text from the video game. The card game that it follows gives the
  outline and Stick Grenade Jump. The other cards, the maps and the finer points are house rules.
]

#players-aids("TF2", two(
  [
    = Your turn
    #steps(
      [*Draw* from each deck.],
      [*Spawn* one teammate in your base.],
      [*Attach* one weapon.],
      [Each teammate may *move* once and *attack* once. Play maneuvers.],
      [Your fires *burn*. Check the *objective*.],
    )
    = An attack
    Roll one die: the damage is what it shows, up to the cap for that range. #die(6, size: 5mm) always deals 6.

    A fallen teammate goes under its deck, and its weapon is lost. Bases are safe, except in Arena.
  ],
  [
    = To win
    #terms-table(
      27mm,
      ("Arena", [Be the last side standing.]),
      ("Intelligence", [Bring their Intel home #full.captures times. Short: once.]),
      ("Control Point", [End turns alone on the points, in order. Hold them all. Short: all but one.]),
      ("Payload", [End turns beside the cart, with no defender there. Reach their base. Short: the flag.]),
    )
    = Remember
    - Nothing goes diagonally.
    - You can pass friends, but not enemies.
    - Spawn and attach before anybody moves.
    - A round lasts until your next turn starts.
    #grid(
      columns: (auto, 1fr) * 2, gutter: 2mm, align: horizon,
      sample("#", "Arena", 7mm), text(size: 8.5pt)[*Walls* block moves and sight.],
      sample("~", "Arena", 7mm), text(size: 8.5pt)[*Water* blocks only moves.],
    )
  ],
))
