#import "style.typ": *

// A score is a figure or two, unless the GM typed something longer over it.
#let brief(words, height) = {
  if type(words) == str and words.clusters().len() > 2 { squeezed(height, fit(words)) } else { words }
}

#let scores(all) = table(
  columns: (1fr,) * all.len(),
  align: center,
  inset: (x: 1.5pt, y: 2.6pt),
  stroke: (x, _) => (left: if x > 0 { hair }),
  ..all.map(one => text(size: 9.5pt, weight: "semibold", tracking: 0.05em, one.name)),
  ..all.map(one => text(size: 20pt, brief(one.score, 9mm))),
  ..all.map(one => text(size: 12pt, brief(one.mod, 5mm))),
  ..all.map(one => text(size: 7.5pt, one.dice)),
)

#let card(npc) = block(height: 100%, width: 100%, {
  set block(spacing: 2.2mm)
  set par(leading: 0.3em)
  block(text(size: 17pt, weight: "semibold", squeezed(10mm, fit(npc.name))))
  line(length: 100%, stroke: heavy)
  scores(npc.scores)
  line(length: 100%, stroke: medium)
  grid(
    columns: (2fr, 1fr),
    align: (left + bottom, right + bottom),
    squeezed(5mm)[#caps[Hit points] #text(size: 13pt, weight: "semibold", npc.hp)#box-worth(npc.boxes)],
    squeezed(5mm, text(size: 10pt)[#caps[Total] #npc.total]),
  )
  if npc.boxes.count > 0 { block(tick-boxes(npc.boxes)) }
  rest-of-page(room => if npc.own == () { ruled(room.height, pitch: 7mm) } else {
    set text(size: 10pt)
    set par(spacing: 0.55em)
    block(inset: (top: 2.5mm), squeezed(room.height - 2.5mm, for (header, words) in npc.own {
      par(running[#caps(header) #words])
    }))
  })
})

// The last page is made up with these, for whoever the party meets unplanned.
#let blank-card(like) = (
  name: hide[Name],
  hp: "",
  own: (),
  total: h(6mm),
  boxes: (count: 0, gone: 0, each: "1"),
  scores: like.scores.map(one => (name: one.name, score: hide[0], mod: hide[0], dice: "")),
)

#let npc-pages(npcs) = for six in npcs.cards.chunks(6) {
  let cut = (paint: luma(90), thickness: 0.4pt, dash: (3pt, 3pt))
  page(footer: scene-footer(npcs)[NPCs], grid(
    columns: (1fr, 1fr),
    rows: (1fr,) * 3,
    inset: 4.5mm,
    ..(six + (blank-card(six.first()),) * (6 - six.len())).map(npc => grid.cell(stroke: cut, card(npc))),
  ))
}
