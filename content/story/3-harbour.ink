=== harbour_1 ===
# put choc-ice 85 # put deckchair 66 # put odette 66 left # keep odette perch # enter wren 15 # enter pip 33
Morning, probably. The fog comes up to the quay and stops, with a flat end, like a loaf. At Berth Two there is a deckchair, a flask, and a green beret with somebody under it.
Odette (calm): If you've come with a request, it's two pounds. Five for anything from a musical.
# move pip 36
Pip (happy): Are you waiting for the ferry?
# keep odette idle # move odette 59 # do odette play
Odette (angry): I am waiting for my piano, which is bolted to it. Six years I played that saloon. Now I have a keytar. It has a handle, like a saucepan.
# move wren 17 # do wren shrug
Wren (calm): It's been over a year.
# face odette right # do odette point
Odette (calm): Out here. Things are slower in that fog. I lowered a choc ice into it in June, on a string, and I look at it on Sundays. It has not begun to drip.
# face odette left # do pip point
Pip (calm): Your hat's too big.
# do odette shrug
Odette (sly): I had it from an archduke. Now, the foghorn is at the end of that pier, and I have been wanting two accomplices.
# do odette skill # sound chord
Odette (calm): Do you know, I've been listening to you come, and you play your notes one at a time? Like people queuing. Watch.
-> END

=== harbour_2 ===
# place harbour 120
# enter odette 44 # enter pip 27 # enter wren 10 # put fog-buoy 72 size=0.85 # put fog-buoy.2 90 size=0.6 # sound buoy
Halfway along the pier, the lights on the water turn to follow them.
# do odette point
Odette (calm): Fog Buoys. They used to mark the way round the Teeth, which are rocks, and well named. Now they go about in a gang, marking whatever they like.
# move fog-buoy 67 # do fog-buoy attack # do pip recoil # sound buoy
Pip (shocked): That one's marked ME!
# face odette left # do odette play
Odette (calm): If you're hurt, tell me, and when I've warmed up you shall have the Lullaby. It once got a whole rugby club through a force nine. It goes on your bill.
# do odette point
Odette (sly): And you may stop standing behind the child, Wren. I know that voice, and I know that scarf. I knitted the part with the holes.
# do wren slump
Wren (sad): There's something I should have read out.
# face odette right # do odette play
Odette (calm): I dare say. I don't do confessions before lunch. One is expected to join in.
-> END

=== harbour_3 ===
# place hut # put wren 23 # put pip 51 # put odette 70 left
They get their breath back in a hut. It has one chair, one brass ear trumpet as long as a canoe, and pencil marks up the door frame: Tess at four, Tess at nine, Tess at fifteen.
# still door-frame
Odette (calm): The Warden's. He was only the Fog Warden then. The ferry rang her bell, he answered on the horn, and she steered for the noise. His daughter was the skipper.
# still kittiwake
Odette (sad): That night you could hear the Final in the next county, and he couldn't hear one bell. He ran all the way to the stadium to ask them to stop.
# still off # hold odette bareheaded
She has taken off the beret. It was a present, she says, from a lion tamer.
+ ["You said an archduke!"]
    ~ noise = noise + 1
    # do odette shrug
    Odette (angry): He had hobbies.
+ [Say nothing, and wait.]
    ~ noise = noise - 1
    ~ beret_told = true
    # keep odette sit
    Odette (sad): It's Tess's. She asked me something, on the island, and held the ferry twenty minutes for the answer. I hid behind the ice house. It was clear at eleven.
-
# sound thud # shake # do pip jump # do wren recoil # put damp-squid 87 up=-70 size=0.75 # move damp-squid 87
# put damp-squid.2 8 up=-90 size=0.45 # move damp-squid.2 8 # put damp-squid.3 39 up=-110 size=0.4 # move damp-squid.3 39
Something bumps under the floorboards. Then several somethings.
# drop odette bareheaded # keep odette idle # face odette right # do odette skill
Odette (calm): Oh, good. Violence.
-> END

=== harbour_4 ===
# place harbour 135
# put wren 10 # put pip 26 # put odette 50 # put harbourmaster 78 up=-160 size=1.55 # move harbourmaster 78 # sound thud # shake
A diving suit climbs the steps at the end of the pier, streaming. There is a crab at the window of the helmet. It does not appear to be in charge.
# do pip look_up # do wren look_up
On its shoulder is the foghorn, stopped with a bung the size of a cheese.
# do odette point
Odette (angry): The Harbourmaster. I have written to him thirty-one times.
# hold harbourmaster slate_turned # sound clip
He holds up a slate: HARBOUR CLOSED. He turns it over: YOUR LETTER IS IMPORTANT TO US.
{ has_pigeon:
    # hold pip with_gerald # sound coo
    Gerald advises bringing it slowly to the boil.
    # face odette left # drop pip with_gerald
    Odette (angry): I have, thank you.
}
# face odette left # do odette offer # put deckchair 40 up=43 # hold deckchair only_flask
Odette (calm): Pip, hold my flask.
-> END

=== harbour_5 ===
# place harbour 121
# put foghorn 64 # put loudspeaker 94 # put wren 10 # put pip 27 # put odette 46 # do odette hold # do foghorn fff # sound fff
The bung comes out. Odette hauls on the chain with her whole weight, and the great horn says: fff.
# put receipt 74 up=70 # move receipt 58 up=100 # do odette look_up
Inside is a receipt. ONE VOICE, B FLAT. REMOVED TO THE NIGHT MARKET.
# exit receipt # sound crackle # do loudspeaker talk # do odette look_up
On the lamp post, a loudspeaker coughs.
# do loudspeaker talk
Warden (calm): Leave that, Miss Odette. There is no call for it until she rings, and she has not rung. I would have heard. I have made very sure.
# do odette point
Odette (angry): You came to my birthday, Arthur. You brought a flan.
He has no answer to the flan, but he has not switched off.
+ ["You took my mum's whistle!"]
    ~ noise = noise + 1
    # do loudspeaker talk # do pip point
    Warden (sad): The 6.52. Yes. She used to give it an extra toot for the hut. I have it written down, everything I've taken. I do mean to give it back.
+ ["When did you last go to sleep?"]
    ~ noise = noise - 1
    # do loudspeaker talk
    Warden (sad): I do one ear at a time.
-
# do loudspeaker talk
Warden (calm): It is very nearly quiet enough. There is only a sort of thudding left. Everybody seems to have one. I have asked the Hush to look into it tonight.
# music off # sound heartbeat # hold wren taking_pulse # put pulse 18 up=59 size=0.75
Click. Wren has put two fingers to one wrist.
# face pip left # face odette left # put pulse.2 27 up=34 size=0.75 # put pulse.3 46 up=34 size=0.75
Wren (shocked): Anything with a beat in it. He doesn't know what he's asked for.
# music on # exit pulse # exit pulse.2 # exit pulse.3 # drop wren taking_pulse # do pip jump
Pip (shocked): Hang on. So it wasn't because I came in early?
# do wren offer
Wren (calm): No, caller.
# do pip skill # shake
Pip (angry): That was ALL my glitter.
-> END
