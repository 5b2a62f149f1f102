// The event's two teams, by their keys `heroes` and `villains`.
#import "parts.typ": drawing, house, shades

// Each has its `name`, the `word` on a card or a pass, and the colours `deep`, `main` and `glow`.
#let team(key, one, standard) = {
  let own = house.teams.at(key)
  (
    name: own.name,
    word: upper(if own.renamed { own.name } else { one }), // no rule gives the singular of any name
    costumed: not own.renamed, // its drawn pictures are of masks and capes
    emblem: "<path d='" + own.emblem + "' fill='#fff' fill-rule='evenodd'/>",
    ..shades(key, standard),
  )
}
#let teams = (
  heroes: team("heroes", "Hero", (deep: rgb("#12307a"), main: rgb("#1f5fd6"), glow: rgb("#6db3ff"))),
  villains: team("villains", "Villain", (deep: rgb("#4d0b16"), main: rgb("#c2182f"), glow: rgb("#ff7a5c"))),
)
#let versus = teams.heroes.name + " vs " + teams.villains.name

// It is white, for a dark ground.
#let emblem(team, size) = drawing(team.emblem, size)
