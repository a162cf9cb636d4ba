=== subway_1 ===
The Hush has lain on the city for four hundred nights. Anything with a beat in it is confiscated. People have learnt to walk unevenly.
At the end of the Harbour Line, at twenty to midnight, a pipe knocks five times. Shave and a hair-cut.
It does this every night. It never does the last two.
Pip (angry): You can't just LEAVE it there! Who brought you up?
Pip (calm): Well, I'm not going to. I promised Mum. I only wear the drum for warmth.
The sticks are already out.
+ [Two taps. Tiny ones.]
    ~ noise = noise - 1
    Tip. Tap. A mouse looks up from the rails, appalled.
+ [Two whacks. Both arms.]
    ~ noise = noise + 1
    ~ whacked = true
    BOOM. BOOM. Tiles drop off the wall as far as Cannery Road.
-
Pip (happy): Oh no. Oh, that was lovely. I'm going to do some more.
-> END

=== subway_2 ===
Something woolly unwinds from the tunnel roof. It is carrying a jam jar. It scoops the last drumbeat out of the air and screws on the lid.
Pip (shocked): Mufflers! They got our kettle! They got next door's BABY! Just the noise. They left the baby.
Pip (sad): They got Mum's whistle. She drives the trains. Drove. Now she sits on the stairs with her sandwiches, and gets up at all the stops.
Six more drop on to the platform, smelling of wet bus.
Pip (angry): Right. If I get a good run going I can do my Rimshot, and that HURTS. Mr Okoro banned it from band after the thing with the greenhouse.
-> END

=== subway_3 ===
The Mufflers unravel, shedding tiny bright notes that never made it into a jar.
Pip (happy): Grace notes! You can get charms with those. And if you hold one to your ear you remember stuff. Not always your own stuff.
At the top of the escalator stands a turnstile in a peaked cap, with all three arms folded. No train has run since the Hush, because of the clackety-clack.
The Ticket Inspector has had nobody to inspect for over a year. His clippers are trembling.
Pip (sly): I'm under five.
He looks at Pip. He looks at the drum. He writes down two fares.
-> END

=== subway_4 ===
The turnstile spins down, and its cap rolls off. Something in it whirrs, and offers two tickets, both marked ANY DESTINATION.
+ [Take the single.]
    Pip (calm): Single. Mum's going to kill me anyway.
+ [Take the return.]
    ~ has_return = true
    Pip (calm): Return. I've got a library book out.
-
Every loudspeaker in the station clears its throat.
Warden (calm): This is the Warden, at the stadium. Somebody is drumming. Please don't. I am trying to listen.
Pip (sad): He knows it's me. He's always known.
Pip (sad): Night of the Final, Riff against Maestra, our band was playing outside. And I came in early. One beat. And the very next second, the Hush.
Pip (calm): So I'm going to go and own up. I've done a card. Then he can just do me, and everyone else can have their kettles back.
The card says SORRY I WAS EARLY. It has been inside the drum for some time, and so has the glitter.
The street doors are stuffed with felt. That leaves the fire escape.
-> END
