package language

// ordinaryWords are everyday English and Hindi. They are neither misspellings nor, unless written so, names.
const ordinaryWords = `
a about above abroad absolutely according across actual actually add after afternoon again against ago ahead all allow
almost alone along already alright also although altogether always am among amount an and annual another answer any
anybody anymore anyone anything anyway anywhere apart appear apply approx approximately are area arent around as aside
ask at available average away awesome back bad badly base basic basically basis be became because become been before
began begin behind being believe below beside best better between beyond big bigger biggest bit both bottom brief
briefly bring bro broad brought buddy build but by calculate came can cannot cant care carry case catch certain chance
change check choose clear clearly close collect combined come common complete completely compute confirm confused
consider contain continue cool correct could couldnt count couple course cover create curious current currently cut
daily damn data date day deal dear decent deep define definitely depend describe detail did didnt differ different
direct display do does doesnt doing done dont doubt down dude due during each earlier earliest early easy either else
end enough entire entirely equal especially estimate etc even evening ever every everybody everyone everything exact
exactly example except exist expect explain extra fact fair fairly fall far fast feel fetch few figure final finally
find fine first five follow for forget forgot form found four free friend from front full fully further gave general
generate get give given glance go goes going gone good got gotten great group guess guy had half hand happen happy
hard has hasnt have havent he head hear heard hello help her here hers hey hi high higher highest him his hit hmm home
honest honestly hope hour how however huge id idea if ill im important in include indeed individual info information
inside instead into is isnt issue it item its itself ive just keep kept kind kindly knew know known large larger
largest last late lately later latest lead learn least leave left less let level lie life like likely line list little
live lol long longer look lost lot love low lower lowest lying made main mainly major make man many matter may maybe
me mean meant mention middle might mind mine minute moment month monthly more morning most mostly move much must my
myself name near nearly need neither never new newest next nice night nine no nobody none nope nor normal not note
nothing notice now nowadays number obviously of off offer often oh ok okay old older oldest on once one only onto open
or other otherwise our ours ourselves out outside over overall own page part particular pass past people per perhaps
period person personal pick piece place plain plan please pls plus plz point possible possibly prepare present pretty
previous print prior probably problem proper properly provide pull put question quick quickly quite rather reach read
ready real really reason receive recent recently regard regular relate remain remember remind report respect rest
right rough roughly round run rupee rs inr said same saw say second see seem seen select send sense sent separate
serious seriously set seven several shall she short should shouldnt show shown side simple simply since single sir sit
situation six size small smaller smallest so some somebody somehow someone something sometime somewhere soon sorry
sort speak specific stand start state status stay still stuff such suppose sure table take taken talk tell ten than
thank thanks that the their theirs them then there these they thing think third this those though thought three
through throughout thus thx till time tiny to today together told tomorrow tonight too took top total totally toward
tried true truly try turn two type u under understand unless until up upon ur us use useful usual usually various
versus very via view vs wait walk wanna want was wasnt way we week weekly well went were weve what whatever whats when
whenever where whether which while who whole whom whose why will wise wish with within without wonder wont word work
worried worry worse worst would wouldnt wow write wrong ya yeah year yearly yes yesterday yet you your yours zero
eight % & ltd limited inc corp co company firm business stock share equity scrip unit holding

account demat folio broker portfolio money cash fund market trade invest investment family each mutual direct growth

january february march april june july august september october november december monday tuesday wednesday thursday
friday saturday sunday

aa aaj aap aapka aata aaya aaye aayega aayi ab abhi accha acha achha agar agla agle agli apna apne apni aur baad baar
baare bahut baki baaki bana banega banta bas bata batana batao bataiye bataye bhai bhi bol bolo chahiye chal chalu de
dekh dekho dekhna dena dijiye dikha dikhao dikhaiye din diya diye ek gaya gaye gayi haal hai hain hamara hamare hamari
hi ho hoga hogi honge hoon hota hu hua hue hui hum humne hun is iska iske iski isme ja jaa jayega ji jo ka kab kabhi
kaha kahan kaisa kaise kaisi kal kam kar kare karein karke karna karo karta karu karun kaun kaunsa kaunse kaunsi ke ki
kis kisi kisme kitna kitne kitni kiya kiye ko koi kon konsa konse kuch kul kya kyu kyun kyon laga lagega lagta lekin
liya liye mahina mahine mai main maine mat matlab me mei mein mera mere meri mil mila mile milega mujhe na nahi nahin
ne paas par pas pata pe pehle phir pichla pichle pichli poora pura raha rahe rahi saal saara saare sab sabhi sabse
sakta sakte sara sare se sirf tak tha thi the thoda to toh tum unka us uska wala wale wali wo woh ya yaar ye yeh zara
zyada`
