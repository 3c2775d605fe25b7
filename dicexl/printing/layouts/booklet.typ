// A workbook's results, part by part.
#import "style.typ": data, pages
#import "hazards.typ": hazard-pages
#import "npcs.typ": npc-pages
#import "own_sheets.typ": own-sheet-pages
#import "sieges.typ": siege-pages

#show: pages.with(data.title)

#if data.hazards != none { hazard-pages(data.hazards) }
#if data.siege != none { siege-pages(data.siege) }
#if data.npcs != none { npc-pages(data.npcs) }
#for run in data.own-sheets { own-sheet-pages(run) }
