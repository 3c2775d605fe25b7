#import "style.typ": *
#import "chart.typ": legend, side-by-side

#let side-name(name) = text(size: 12pt, weight: "semibold", fit(name))

// The dead, and then those who left the fight in some other way.
#let fallen(losses) = (
  losses.filter(loss => loss.state == "").map(loss => loss.who),
  losses.filter(loss => loss.state != "").map(loss => loss.who + " " + loss.state),
).map(names => names.join(if names.any(name => "," in name) { "; " } else { ", " }, default: ""))

#let round-row(round) = {
  let cell = table.cell.with(breakable: is-long(round.sides.map(side => fallen(side.losses)).flatten()))
  (cell(fit(round.round)),)
  for side in round.sides {
    let (dead, others) = fallen(side.losses)
    side.sums.map(sum => cell(fit(sum)))
    (cell(inset: (left: 11pt), {
      if dead != "" { block(spacing: 0.5em, text(weight: "semibold", fit(dead))) }
      if others != "" { block(spacing: 0.5em, emph(fit(others))) }
    }),)
  }
}

#let round-by-round(log) = table(
  columns: (12mm, ..(10mm, 14mm, 14.5mm, 1fr) * log.sides.len()),
  inset: (x: 3pt, y: 4.5pt),
  align: (x, _) => if x > 0 and calc.rem(x, 4) == 0 { left } else { right },
  stroke: (x, y) => (left: if calc.rem(x, 4) == 1 { medium }, bottom: if y > 0 { hair }),
  table.header(
    [],
    ..log.sides.map(side-name).map(table.cell.with(colspan: 4, align: left + bottom, inset: (bottom: 1pt))),
    ..("Round", ..("Hits", "Damage", "Standing", [#h(8pt)Who falls]) * log.sides.len()).map(aside),
    table.hline(stroke: heavy),
  ),
  ..log.rounds.map(round-row).flatten(),
)

#let figure-entry(one) = {
  let title = text(weight: "semibold", fit(one.name))
  let ending = if one.falls { strong(one.fate) } else { one.fate }
  let fate = [#one.hp HP#box-worth(one.boxes)#if one.fate != "" [, #ending]]
  layout(room => if measure(strong(one.name)).width + measure(fate).width + 3mm < room.width {
    grid(columns: (1fr, auto), align: bottom, title, text(size: 10pt, fate))
  } else {
    stack(spacing: 1.8mm, title, text(size: 10pt, fate))
  })
  block(above: 1.8mm, tick-boxes(one.boxes))
}

#let roster(side) = table(
  columns: (1fr, 1fr),
  column-gutter: 6mm,
  inset: (x: 0pt, y: 6pt),
  stroke: (bottom: hair),
  table.header(table.cell(colspan: 2, stroke: (bottom: heavy), side-name(side.side))),
  ..side.figures.map(figure-entry),
)

#let siege-pages(siege) = page(footer: footer([#data.title: siege], seed: data.seed, method: siege.method), {
  heading[The siege]
  remarks(siege.notes)
  if siege.charts != () {
    heading(level: 2)[Strength by round]
    block(above: 4mm, breakable: false, {
      side-by-side(siege.charts, 52mm)
      if siege.charts.first().lines.first().band != () {
        legend(("This battle",), band: "Low to High: nine runs in ten")
      }
    })
  }

  heading(level: 2)[Round by round]
  block(sticky: true, aside[
    Hits and damage are those that a side deals. The dead are in bold, and a big unit’s losses are counted.
  ])
  for log in siege.logs { block(above: 3mm, round-by-round(log)) }

  if siege.throws != none {
    heading(level: 2)[Throws]
    block(sticky: true, below: 3mm, aside[
      For the chunk that starts in each round, throw Handful times the Dice.
      #if siege.throws.has-throws [A roll marked \* is your own throw.]
    ])
    let widths = (14mm, 1fr, 1fr, 18mm, 16mm, 18mm, 14mm, 14mm, 16mm)
    plain-table(siege.throws.header, siege.throws.rows, widths, range(9).map(x => x in (1, 2)))
  }

  let as-it-stands = siege.roster-notes.join(" ", default: "")
  if siege.big-units != none {
    heading(level: 2)[Big units]
    block(sticky: true, below: 3mm, aside(fit(as-it-stands)))
    let (header, rows) = siege.big-units
    plain-table(header, rows, (2fr, 2fr, ..(1fr,) * (header.len() - 2)), range(header.len()).map(x => x < 2))
  }
  if siege.roster != () {
    heading(level: 2)[Roster]
    block(sticky: true, aside(fit("Boxes to tick in play, and each figure’s fate in this battle. " + as-it-stands)))
  }
  for side in siege.roster { block(above: 5mm, roster(side)) }
  rest-of-page(room => notes-lines(room.height))
})
