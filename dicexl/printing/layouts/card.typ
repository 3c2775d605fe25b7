// One page: a throw down the side, rounds and defences across, and the pencil method under them.
#import "style.typ": *

#show: pages.with(data.dice + " damage card")
#set page(footer: footer([#data.dice damage card], method: data.method))

#let across = data.rolls.len()
#let head-height = 5.5mm
#let longest = data.panels.first().len()

#let panel(rows, pitch) = layout(room => {
  let size = data.size * 1pt
  set text(size: size)
  let head(body) = text(size: calc.min(data.size, 11) * 1pt, weight: "semibold", body)
  let label(name) = text(size: calc.min(data.size, 9.5) * 0.9pt, style: "italic", name)
  let count = across * data.defences.len()
  let throws = rows.map(row => text(size: size, strong(row.first())))
  let side = calc.max(..(label[Defence], ..throws).map(cell => measure(cell).width)) + 0.6 * size
  // Figures line up on the right, in the middle of their column.
  let widest = measure(text(size: size, "0" * data.digits)).width
  let margin = calc.max(0pt, ((room.width - side) / count - widest) / 2)
  table(
    columns: (side, ..(1fr,) * count),
    rows: (head-height, head-height, pitch),
    inset: (x, y) => (right: if x == 0 { 0.4 * size } else if y > 0 { margin } else { 0pt }, rest: 0pt),
    align: right + horizon,
    fill: (_, y) => if y > 1 and calc.odd(y) { tint },
    stroke: (x, _) => (left: if x > 0 and calc.rem(x - 1, across) == 0 { medium }),
    label[Defence],
    ..data.defences.map(defence => table.cell(colspan: across, align: center + horizon, head(fit(defence)))),
    table.hline(stroke: hair),
    label[Rounds],
    ..data.rolls.map(head) * data.defences.len(),
    table.hline(stroke: heavy),
    ..for (throw, ..totals) in rows { (strong(throw), ..totals) },
    table.hline(stroke: medium),
  )
})

#let pencil-method = {
  let worked = data.example
  set text(size: 10pt)
  grid(
    columns: (auto, 1fr, 70mm),
    column-gutter: (2mm, 4mm),
    row-gutter: 2mm,
    align: (left + bottom, left + bottom, left + bottom),
    grid.cell(colspan: 2, text(size: 12pt, weight: "semibold")[The pencil method, for any number of rounds]),
    emph[A throw of #worked.throw, #worked.rounds rounds, defence #worked.defence],
    [1.], [Take the mean, #data.mean, from the throw.], [#worked.throw − #data.mean = #worked.luck],
    [2.], [Divide by the square root of the rounds.], [#worked.luck ÷ #worked.root = #worked.shrunk],
    [3.], [Add the mean back, and take off the defence.],
    [#worked.shrunk + #data.mean − #worked.defence = #worked.each],
    [4.], [Multiply by the rounds, and round down. #if data.stops-at-zero [Damage stops at 0.]],
    [#worked.each × #worked.rounds gives #strong(worked.total)],
  )
  block(above: 3mm, table(
    columns: (auto, ..(1fr,) * data.roots.len()),
    inset: (x: 2pt, y: 3.2pt),
    align: (x, _) => if x == 0 { left } else { center },
    stroke: (y: hair),
    emph[Handy rounds], ..data.roots.map(pair => pair.first()),
    emph[Their roots], ..data.roots.map(pair => strong(pair.last())),
  ))
}

#heading(squeezed(7mm, fit(data.dice + " damage card")))
#aside[
  Throw the dice once, find the throw in bold, and read across to the defence and the number of rounds.
  #if data.method == "exact" [
    These totals are exact; under a heavy defence the pencil method gives less.
  ] else [
    These totals are the pencil method’s, which are too low under a heavy defence.
  ]
  #if not data.is-whole [Use the pencil for a throw too rare to be listed.]
]
#rest-of-page(room => {
  let method = block(width: room.width, inset: (top: 5mm), pencil-method)
  let for-rows = room.height - measure(method).height - 2 * head-height - 2.1mm
  let pitch = calc.min(11mm, for-rows / longest)
  set block(spacing: 0pt)
  v(2mm)
  let panels = data.panels.map(rows => panel(rows, pitch))
  grid(columns: (1fr,) * panels.len(), column-gutter: data.size * 0.9pt, ..panels)
  method
  notes-lines(for-rows - pitch * longest)
})
