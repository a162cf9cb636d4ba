=== look_timetable ===
Every train is CANCELLED. Somebody has been coming in each night to cancel tomorrow's.
# do pip point
Pip (sad): That one's Mum's. She's never been late. She's just been cancelled on time.
# do pip slump
The 6.52 has a thumbprint beside it, worn quite smooth.
-> END

=== look_vending ===
Crisps, in four flavours. A sticker says CRUNCH REMOVED FOR YOUR SAFETY.
# sound fff # do pip slump
It is like eating an envelope.
-> END

=== talk_okoro ===
Mr Okoro is conducting the school band. The school band is at home. He says that they have never been so together.
# do pip listen
"That Inspector will stamp a lane shut on you. Don't go round. Keep hitting the same place until it gives. You of all people."
-> END

=== look_washing ===
Somebody's shirts, pegged at the cuffs as well, so that they cannot flap.
# sound swish # do pip point
One sock is getting away with it.
-> END

=== look_loft ===
A pigeon loft with a tuning dial. It is set between Hilversum and the cricket.
# sound crackle # do wren listen
Wren (calm): They still come home. It's only what they say when they get here.
-> END

=== talk_jean ===
Jean has carried her wireless up nine floors, for the reception. It has been getting nothing beautifully.
"When that mast goes quiet, love, you keep counting. It can't bear being counted through."
# do wren offer
Wren (happy): Jean. You've got a face.
# do wren shrug
"I thought you'd be taller, on the radio."
-> END

=== look_choc_ice ===
The choc ice turns slowly on its string. One drip has made a start.
# do odette point
Odette (calm): Don't. It's not Sunday.
-> END

=== look_lifebelt ===
KITTIWAKE, it says. It has been repainted every month, and never been wet.
# do odette shrug
Odette (sad): Somebody must be doing it. I expect it's a vandal.
There is white paint on Odette's cuff.
-> END

=== talk_angler ===
The angler had a bite in August, and expects to land it by the spring.
"He'll fog you, that Harbourmaster. Near enough's no good in fog. Hit a few dead on, and it blows right off."
-> END

=== look_kettle ===
# sound kettle # do pip listen
Nine pounds. Through the glass, very small, it is just coming to the boil.
# do pip slump
Pip (sad): It always goes flat at the end. That's how you know it's ours.
-> END

=== look_stall ===
Sixth Stair From The Top. Ice Cream Van, Two Streets Away. Somebody Else's Keys, At Last.
# do wren point
Wren (calm): There's a jar of me here. It's propping up the table.
-> END

=== talk_old_man ===
An old man is reading every label, with a finger. He is up to D.
# do pip listen
"That Auctioneer says a thing, and you say it back. Get it all, and it's double. Drop one, and he keeps the lot. I've bid my pension twice."
-> END

=== look_cake ===
Three tiers, with mustard. The bride and groom were in seats 14 and 15, and had run out of other conversation.
# do odette shrug
Odette (sly): Four hundred nights seems a reasonable engagement. One doesn't like to be rushed.
-> END

=== look_notice ===
LATECOMERS WILL BE ADMITTED AT A SUITABLE BREAK. Underneath, in glitter: AND EARLYCOMERS.
# do pip shrug
Pip (sly): It was like that when I got here.
-> END

=== talk_mother ===
Her son is the Kittiwake's engineer. She has kept his seat, and his coat is on it, and nobody has asked twice.
# do pip look_up # do wren look_up # do odette look_up
"I've watched that thing up there for a year. It takes one instrument, then another. You keep going without a slip, and it has to hand them back."
-> END
