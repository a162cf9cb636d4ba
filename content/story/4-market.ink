=== market_1 ===
The Night Market opens at dusk. Every stall is stacked with jam jars, and every jar has a label: Rain On Caravan. Dog, Dreaming. Somebody Else Washing Up.
Pip (shocked): That's our KETTLE! Nine pounds?!
Wren (calm): Last Bus, Just Caught. I'd have that, if I had a shelf.
Odette (calm): We are here for one foghorn. Hands in pockets. Anything that plays in one place for long gets a price put on it.
Wren (calm): So we do a handover. One plays, two walk, and you pass the tune on before they find you. No gap. Like the breakfast show, without the hatred.
Odette (sly): I have never given back a tune in my life. How is it done?
-> END

=== market_2 ===
Wren (calm): It's after lunch.
Odette reads the yellow slip under a lantern. She folds it along its old creases, and then along some new ones, and hands back a small paper boat.
Odette (calm): If you want shouting at, it's three pounds, and I haven't the heart.
They have stood still too long. A small card has tied itself to Wren's wrist.
Wren (calm): "Guitarist, some wear. Four pounds." That's fair.
Pip (happy): I'm buy one, get one free!
Odette reads hers. She reads the back, in case there is more.
Odette (angry): REDUCED.
The rest of the Price Tags come off the stalls in a flock, strings first.
-> END

=== market_3 ===
The foghorn's voice has been sold, to a man who wanted it for a doorstop. But behind the last stall is a whole wall of jars that nobody has bought, all labelled the same: Bell, Distant.
Odette unscrews one. Five notes fall out, small and cold. Shave and a hair-cut.
Odette (shocked): That's how Tess rings. She does the five, and her father does the two.
Pip (shocked): That's my PIPE! The tunnel goes under the harbour! I called her badly brought up!
Wren (calm): They're dated. Four hundred jars. This one's last night.
Wren (sad): It's got a beat in it. The Hush takes it at the harbour wall. The Warden's been confiscating it himself.
Odette has sat down on a crate.
{ beret_told:
    Odette (sad): That's what she asked me, Pip. She knocked it on top of my head. Will-you-mar-ry-me.
- else:
    Odette (sad): It fits other words, you know. She knocked it on my head that night, and held the ferry while I hid. Will-you-mar-ry-me.
}
Pip (shocked): And you just LEFT it there?
Odette (sad): I was badly brought up.
The Price Tags have noticed that somebody wants something, and are adding noughts.
-> END

=== market_4 ===
A gavel falls. The Auctioneer is mostly waistcoat, and talks so fast that it comes out as ticker tape. LOT 400, LAST NIGHT'S BELL, SUDDEN INTEREST, WHAT AM I BID.
Wren (calm): We need that one. The Warden won't take our word. Has anyone got any money?
Odette (calm): I am owed a great deal.
+ [Bid Pip's headband.]
    ~ bid = 1
    Pip (sad): It's got my name sewn in. Mum did it on the bus. It says Plp.
+ [Bid Wren's scarf.]
    ~ bid = 2
    Wren (calm): Go on, then. Warm, red, some holes. The holes are by a known artist.
+ [Bid Odette's beret.]
    ~ bid = 3
    { beret_told:
        Odette (sad): She'll want that back. She will, won't she? She'll actually want it back.
    - else:
        Odette (sad): There was no archduke. It's Tess's. Mind the lining.
    }
-
GOING, says the tape. GOING. SOLD, TO THE AUCTIONEER, WHO ALSO KEEPS THE DEPOSIT.
-> END

=== market_5 ===
The gavel rolls under a stall. They take back their deposit, and Lot 400. That leaves ninety thousand jars, and nobody minding them.
+ [Smash the lot. Let it all out.]
    ~ noise = noise + 1
    A year of sneezes, doorbells and goals goes up over the city at once. It is too much for the Mufflers to catch. Somewhere in it is a kettle.
+ [Leave them for their owners to find.]
    ~ noise = noise - 1
    People come in from the street and go along the shelves. An old man finds Doreen, Snoring. He does not open it. He buttons it inside his coat.
-
{ noise > 0:
    Odette (calm): You do go at things with a stick, child. If we ever hear that bell, I believe you'll answer before it has finished.
}
{ noise == 0:
    Odette (calm): Half the time you hit things, child, and half the time you listen to them. I do wonder which you'll do to that bell.
}
{ noise < 0:
    Odette (calm): You have taken to listening, child. It is unnerving in a drummer. If we ever hear that bell, I believe you'll let it finish.
}
Wren (calm): Ten o'clock. She rings at twenty to midnight, and we've no horn. What's the loudest thing in the city?
Pip (happy): Me!
Wren (calm): After you.
Over the roofs, the stadium's one light is burning.
-> END
