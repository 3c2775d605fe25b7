// Columns of numbered rolls to cross off.
#import "style.typ": *

#show: pages.with("Pre-rolled dice")
#set page(footer: footer([Pre-rolled dice], seed: data.seed, method: "rolled"))

#let rolls(dice, first) = grid(
  columns: (1fr,) * data.columns-each,
  rows: (1fr,) * data.rows,
  inset: (left: 1.2mm, right: if data.dice.len() * data.columns-each < 10 { 4mm } else { 3mm }),
  align: horizon,
  stroke: (x, y) => (left: if x > 0 { hair }, bottom: if calc.rem(y, 5) == 4 { medium }),
  ..for row in range(data.rows) {
    for column in range(data.columns-each) {
      let index = first + column * data.rows + row
      (grid(
        columns: (auto, 1fr),
        column-gutter: 1mm,
        align: (left + horizon, right + horizon),
        text(size: 7pt, fill: luma(60), str(index + 1)), text(size: 15pt, fit(dice.rolls.at(index))),
      ),)
    }
  },
)

#for number in range(data.pages) {
  pagebreak(weak: true)
  heading[Pre-rolled dice]
  aside[For a secret check, take the next roll down and cross it off. The small numbers only count the rolls.]
  block(height: 1fr, above: 4mm, grid(
    columns: (1fr,) * data.dice.len(),
    rows: (auto, 1fr),
    column-gutter: if data.dice.len() > 5 { 1.5mm } else { 5mm },
    ..data.dice.map(dice => grid.cell(align: center + bottom, inset: (x: 1mm, y: 2.2mm), stroke: (bottom: heavy), {
      set par(leading: 0.3em)
      text(size: 15pt, weight: "semibold", squeezed(14mm, fit(dice.name, smallest: 0.5)))
    })),
    ..data.dice.map(dice => rolls(dice, number * data.rows * data.columns-each)),
  ))
}
