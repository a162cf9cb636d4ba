=== subway_1 ===
# still silent-city
The Hush has lain on the city for four hundred nights. Anything with a beat in it is confiscated. People have learnt to walk unevenly.
# place subway # put pipe 62 # enter pip 38 # do pipe knock # sound pipe-call
At the end of the Harbour Line, at twenty to midnight, a pipe knocks five times. Shave and a hair-cut.
# do pip listen
It does this every night. It never does the last two.
# move pip 46 # keep pip point
Pip (angry): You can't just LEAVE it there! Who brought you up?
# face pip left # keep pip idle
Pip (calm): Well, I'm not going to. I promised Mum. I only wear the drum for warmth.
# face pip right # do pip play
The sticks are already out.
+ [Two taps. Tiny ones.]
    ~ noise = noise - 1
    # sound pipe-call # do pipe knock
    # knock # sound tap # do pip attack_0
    # knock # sound tap # do pip attack_1 # put mouse 78 # keep mouse appalled
    Tip. Tap. A mouse looks up from the rails, appalled.
+ [Two whacks. Both arms.]
    ~ noise = noise + 1
    ~ whacked = true
    # sound pipe-call # do pipe knock
    # knock # sound boom # do pip attack_0 # shake
    # knock # sound boom # do pip attack_1 # shake # sound smash # hold pipe tiles_down # do pipe shed
    BOOM. BOOM. Tiles drop off the wall as far as Cannery Road.
-
# keep pip play
Pip (happy): Oh no. Oh, that was lovely. I'm going to do some more.
-> END

=== subway_2 ===
# put pip 28 # put muffler 68 up=150 size=0.85 # move muffler 68 # sound swish
Something woolly unwinds from the tunnel roof. It is carrying a jam jar. It scoops the last drumbeat out of the air and screws on the lid.
# move pip 20 # do pip recoil
Pip (shocked): Mufflers! They got our kettle! They got next door's BABY! Just the noise. They left the baby.
# do pip slump
Pip (sad): They got Mum's whistle. She drives the trains. Drove. Now she sits on the stairs with her sandwiches, and gets up at all the stops.
# put muffler.2 54 up=170 size=0.6 # put muffler.3 80 up=200 size=0.65 # put muffler.4 92 up=230 size=0.55
# put muffler.5 45 up=260 size=0.4 # put muffler.6 63 up=290 size=0.38 # put muffler.7 85 up=320 size=0.36
# move muffler.2 54 # move muffler.3 80 # move muffler.4 92
# move muffler.5 45 # move muffler.6 63 # move muffler.7 85 # do pip recoil # sound thud # shake
Six more drop on to the platform, smelling of wet bus.
# move pip 27 # do pip skill
Pip (angry): Right. If I get a good run going I can do my Rimshot, and that HURTS. Mr Okoro banned it from band after the thing with the greenhouse.
-> END

=== subway_3 ===
# put muffler.2 88 size=0.6 # keep muffler.2 fall
# put pip 30 # put muffler 70 size=0.85 # keep muffler fall # put grace-notes 54 up=30 # sound sparkle
The Mufflers unravel, shedding tiny bright notes that never made it into a jar.
# move pip 40 # do pip listen
Pip (happy): Grace notes! You can get charms with those. And if you hold one to your ear you remember stuff. Not always your own stuff.
# place barrier # put ticket-inspector 72 size=1.55 # hold ticket-inspector folded # enter pip 26
At the top of the escalator stands a turnstile in a peaked cap, with all three arms folded. No train has run since the Hush, because of the clackety-clack.
# drop ticket-inspector folded # do ticket-inspector roar # sound clip
The Ticket Inspector has had nobody to inspect for over a year. His clippers are trembling.
# move pip 36 # do pip shrug
Pip (sly): I'm under five.
# keep ticket-inspector write # sound clip
He looks at Pip. He looks at the drum. He writes down two fares.
-> END

=== subway_4 ===
# place barrier # put ticket-inspector 74 size=1.55 # keep ticket-inspector fall # put pip 32
# put tickets 54 up=45 # sound thud # shake
The turnstile spins down, and its cap rolls off. Something in it whirrs, and offers two tickets, both marked ANY DESTINATION.
+ [Take the single.]
    # move pip 44 # do pip offer # exit tickets
    Pip (calm): Single. Mum's going to kill me anyway.
+ [Take the return.]
    ~ has_return = true
    # move pip 44 # do pip offer # exit tickets
    Pip (calm): Return. I've got a library book out.
-
# put loudspeaker 27 up=10 # hold loudspeaker indoors # sound crackle # face pip left # do pip look_up
Every loudspeaker in the station clears its throat.
# do loudspeaker talk # do pip recoil
Warden (calm): This is the Warden, at the stadium. Somebody is drumming. Please don't. I am trying to listen.
# do pip slump
Pip (sad): He knows it's me. He's always known.
# still one-beat-early # sound tap
Pip (sad): Night of the Final, Riff against Maestra, our band was playing outside. And I came in early. One beat. And the very next second, the Hush.
# still off # do pip offer
Pip (calm): So I'm going to go and own up. I've done a card. Then he can just do me, and everyone else can have their kettles back.
# still card
The card says SORRY I WAS EARLY. It has been inside the drum for some time, and so has the glitter.
# place barrier 110 # put pip 26 # move pip 61 # face pip left # do pip look_up
The street doors are stuffed with felt. That leaves the fire escape.
-> END
