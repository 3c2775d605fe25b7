#import "style.typ": *
#import "chart.typ": legend, side-by-side

#let side-name(name) = text(size: 12pt, weight: "semibold", fit(name))

// The dead, and then those who left the fight in some other way.
#let fallen(losses) = (
  losses.filter(loss => loss.state == "").map(loss => loss.who),
  losses.filter(loss => loss.state != "").map(loss => loss.who + " " + loss.state),
).map(names => names.join(if names.any(name => "," in name) { "; " } else { ", " }, default: ""))

#let round-row(round) = {
  let texts = round.sides.map(side => (fallen(side.losses), side.news.join(default: ""))).flatten()
  let cell = table.cell.with(breakable: is-long(texts))
  (cell(fit(round.round)),)
  for side in round.sides {
    let (dead, others) = fallen(side.losses)
    side.sums.map(sum => cell(fit(sum)))
    (cell(inset: (left: 11pt), {
      for news in side.news { block(spacing: 0.5em, text(size: 10pt, fit("► " + news))) }
      if dead != "" { block(spacing: 0.5em, text(weight: "semibold", fit(dead))) }
      if others != "" { block(spacing: 0.5em, emph(fit(others))) }
    }),)
  }
}

#let round-by-round(log) = {
  let widths = (Hits: 10mm, Damage: 14mm, Stun: 11mm, Standing: 14.5mm)
  let columns = (13mm, ..log.sides.map(side => (..side.columns.map(name => widths.at(name)), 1fr)).flatten())
  let is-words(x) = columns.at(x) == 1fr
  let stop = table.cell(colspan: columns.len(), align: center, fill: tint, caps[Play stopped here])
  table(
    columns: columns,
    inset: (x: 3pt, y: 4.5pt),
    align: (x, _) => if is-words(x) { left } else { right },
    stroke: (x, y) => (left: if x == 1 or (x > 0 and is-words(x - 1)) { medium }, bottom: if y > 0 { hair }),
    table.header(
      [],
      ..log.sides.map(side => table.cell(
        colspan: side.columns.len() + 1,
        align: left + bottom,
        inset: (bottom: 1pt),
        side-name(side.name),
      )),
      ..("Round", ..log.sides.map(side => (..side.columns, [#h(8pt)What happens])).flatten()).map(aside),
      table.hline(stroke: heavy),
    ),
    ..log.rounds.map(round => (round-row(round), if round.is-last-played { stop } else { () })).flatten(),
  )
}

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
  if one.stun != none {
    block(above: 2mm, width: 100%, align(right, text(size: 10pt)[#one.stun.text#box-worth(one.stun.boxes)]))
    block(above: 1.8mm, tick-boxes(one.stun.boxes))
  }
}

#let roster(side) = table(
  columns: (1fr, 1fr),
  column-gutter: 6mm,
  inset: (x: 0pt, y: 6pt),
  stroke: (bottom: hair),
  table.header(table.cell(colspan: 2, stroke: (bottom: heavy), side-name(side.side))),
  ..side.figures.map(figure-entry),
)

#let siege-pages(siege) = page(footer: scene-footer(siege)[siege], {
  heading(if siege.scene == "" [The siege] else { fit(siege.scene) })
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

  if siege.logs != () {
    heading(level: 2)[Round by round]
    block(sticky: true, aside[
      Hits and damage are those that a side deals. The dead are in bold, and a big unit’s losses are counted.
      Quiet rounds share a line.
    ])
  }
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
    block(sticky: true, aside[
      Boxes to tick in play, grey if lost before play stopped. Beside each name is its fate when this battle has run its course.
    ])
  }
  for side in siege.roster { block(above: 5mm, roster(side)) }
  rest-of-page(room => notes-lines(room.height))
})
