// Never printed: it only shows whether some font has every letter of these words.
#import "style.typ": data, typeface
#set document(date: datetime(year: 2000, month: 1, day: 1))
#set text(font: typeface)
#data.words.join(linebreak())
