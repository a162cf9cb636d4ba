=== market_1 ===
# put kettle-jar 67 # enter pip 50 # enter wren 32 # enter odette 14
The Night Market opens at dusk. Every stall is stacked with jam jars, and every jar has a label: Rain On Caravan. Dog, Dreaming. Somebody Else Washing Up.
# do pip point # sound kettle
Pip (shocked): That's our KETTLE! Nine pounds?!
# do wren point
Wren (calm): Last Bus, Just Caught. I'd have that, if I had a shelf.
# face pip left # face wren left # do odette point
Odette (calm): We are here for one foghorn. Hands in pockets. Anything that plays in one place for long gets a price put on it.
# do wren play
Wren (calm): So we do a handover. One plays, two walk, and you pass the tune on before they find you. No gap. Like the breakfast show, without the hatred.
# do odette shrug
Odette (sly): I have never given back a tune in my life. How is it done?
-> END

=== market_2 ===
# put pip 16 # put wren 34 # put odette 52 left # hold wren with_slip # do wren offer
Wren (calm): It's after lunch.
# drop wren with_slip # put paper-boat 43 up=45 # do odette offer
Odette reads the yellow slip under a lantern. She folds it along its old creases, and then along some new ones, and hands back a small paper boat.
Odette (calm): If you want shouting at, it's three pounds, and I haven't the heart.
# exit paper-boat # put price-tag 40 up=28 size=0.28 # sound clip
They have stood still too long. A small card has tied itself to Wren's wrist.
Wren (calm): "Guitarist, some wear. Four pounds." That's fair.
# put price-tag.2 22 up=22 size=0.28 # do pip jump
Pip (happy): I'm buy one, get one free!
# put price-tag.3 61 up=28 size=0.28 # face odette right # do odette offer
Odette reads hers. She reads the back, in case there is more.
# do odette skill # shake
Odette (angry): REDUCED.
# enter price-tag.4 74 size=0.85 # enter price-tag.5 90 size=0.65 # sound swish
# enter price-tag.6 84 up=85 size=0.45 # enter price-tag.7 70 up=100 size=0.4 # do pip recoil # do wren recoil
The rest of the Price Tags come off the stalls in a flock, strings first.
-> END

=== market_3 ===
# still bell-jars shut
The foghorn's voice has been sold, to a man who wanted it for a doorstop. But behind the last stall is a whole wall of jars that nobody has bought, all labelled the same: Bell, Distant.
# still bell-jars # music off # sound bell-call
Odette unscrews one. Five notes fall out, small and cold. Shave and a hair-cut.
# still off # put crate 68 # put jar 44 # put pip 13 # put wren 29 # put odette 56 left
Odette (shocked): That's how Tess rings. She does the five, and her father does the two.
# do pip jump
Pip (shocked): That's my PIPE! The tunnel goes under the harbour! I called her badly brought up!
# do wren point
Wren (calm): They're dated. Four hundred jars. This one's last night.
# do wren slump
Wren (sad): It's got a beat in it. The Hush takes it at the harbour wall. The Warden's been confiscating it himself.
# move odette 67 # keep odette perch
Odette has sat down on a crate.
{ beret_told:
    # still proposal # sound pipe-call
    Odette (sad): That's what she asked me, Pip. She knocked it on top of my head. Will-you-mar-ry-me.
- else:
    # still proposal # sound pipe-call
    Odette (sad): It fits other words, you know. She knocked it on my head that night, and held the ferry while I hid. Will-you-mar-ry-me.
}
# still off # do pip point
Pip (shocked): And you just LEFT it there?
Odette (sad): I was badly brought up.
# music on # enter nought 88 size=0.85 # sound clip
The Price Tags have noticed that somebody wants something, and are adding noughts.
-> END

=== market_4 ===
# put pip 13 # put odette 29 # put wren 44 # put auctioneer 76 size=1.55 # do auctioneer attack # sound thud # shake
A gavel falls. The Auctioneer is mostly waistcoat, and talks so fast that it comes out as ticker tape. LOT 400, LAST NIGHT'S BELL, SUDDEN INTEREST, WHAT AM I BID.
# do wren point
Wren (calm): We need that one. The Warden won't take our word. Has anyone got any money?
# face wren left # do odette shrug
Odette (calm): I am owed a great deal.
+ [Bid Pip's headband.]
    ~ bid = 1
    # face wren right # do pip offer
    Pip (sad): It's got my name sewn in. Mum did it on the bus. It says Plp.
+ [Bid Wren's scarf.]
    ~ bid = 2
    # face wren right # do wren offer
    Wren (calm): Go on, then. Warm, red, some holes. The holes are by a known artist.
+ [Bid Odette's beret.]
    ~ bid = 3
    { beret_told:
        # hold odette bareheaded # do odette offer
        Odette (sad): She'll want that back. She will, won't she? She'll actually want it back.
    - else:
        # hold odette bareheaded # do odette offer
        Odette (sad): There was no archduke. It's Tess's. Mind the lining.
    }
-
~ deposit = bid
# drop odette bareheaded # put deposit 30 up=70 # move deposit 60.5 up=139
# do auctioneer roar # face wren right # do pip recoil # do odette recoil # do wren recoil # sound thud # shake
GOING, says the tape. GOING. SOLD, TO THE AUCTIONEER, WHO ALSO KEEPS THE DEPOSIT.
-> END

=== market_5 ===
~ deposit = 0
# put gavel 58 # move gavel 74 # put stall 85 # put odette 13 # put wren 29 # put pip 49 # hold pip with_jar
The gavel rolls under a stall. They take back their deposit, and Lot 400. That leaves ninety thousand jars, and nobody minding them.
+ [Smash the lot. Let it all out.]
    ~ noise = noise + 1
    # place rooftops # put odette 13 # put wren 29 # put pip 49 # hold pip with_jar
    # still jars-smashed # sound smash # sound kettle # shake
    A year of sneezes, doorbells and goals goes up over the city at once. It is too much for the Mufflers to catch. Somewhere in it is a kettle.
+ [Leave them for their owners to find.]
    ~ noise = noise - 1
    # enter old-man 67 # face old-man right # hold old-man with_jar
    People come in from the street and go along the shelves. An old man finds Doreen, Snoring. He does not open it. He buttons it inside his coat.
-
{ noise > 0:
    # still off # face pip left
    Odette (calm): You do go at things with a stick, child. If we ever hear that bell, I believe you'll answer before it has finished.
}
{ noise == 0:
    # still off # face pip left
    Odette (calm): Half the time you hit things, child, and half the time you listen to them. I do wonder which you'll do to that bell.
}
{ noise < 0:
    # still off # face pip left
    Odette (calm): You have taken to listening, child. It is unnerving in a drummer. If we ever hear that bell, I believe you'll let it finish.
}
# do wren offer
Wren (calm): Ten o'clock. She rings at twenty to midnight, and we've no horn. What's the loudest thing in the city?
# do pip jump
Pip (happy): Me!
# do wren shrug
Wren (calm): After you.
# place rooftops # put odette 13 # put wren 29 # put pip 76 left # hold pip with_jar # do wren point
Over the roofs, the stadium's one light is burning.
-> END
