=== rooftops_1 ===
# put chimney 89 # put wren 69 # hold wren with_leek # enter pip 24
Nine floors up, someone in a red scarf is presenting a radio programme to a chimney. The microphone is a leek.
# face wren left
Wren (calm): ...and that was three minutes of nothing, for Jean in Cannery Road. You're with Wren, through till six. We have a caller.
{ whacked:
    Wren (sly): Caller, was that you at twenty to midnight? Jean's lost some tiles.
- else:
    Wren (sly): Caller, was that you at twenty to midnight? Two taps, up the drainpipe. Best thing I've heard all year.
}
# move pip 46 # do pip jump
Pip (happy): I'm Pip! I'm going to the stadium to be in trouble! Is that a guitar? Are we a band? What are we called?
+ [Pip and the Consequences]
    ~ band = 1
    Wren (calm): I've been called worse than a consequence.
+ [Scattered Showers]
    ~ band = 2
    Wren (happy): Dying out later. Yes, that's us.
+ [Mind the Gap]
    ~ band = 3
    Wren (calm): Also my advice on the next roof.
-
# drop wren with_leek # face wren right # do wren point
Wren (calm): I'll see you as far as the mast. Up here, you get hold of a note and you stay on it. If you see an aerial, be elsewhere.
-> END

=== rooftops_2 ===
# put static-pigeon.5 50 up=32 size=0.24 # put static-pigeon.6 68 up=32 size=0.24 # put static-pigeon.7 74 up=32 size=0.26
# put static-pigeon.8 80 up=32 size=0.22 # put static-pigeon.9 87 up=32 size=0.25 # put static-pigeon.10 95 up=32 size=0.24
# put pip 14 # put wren 33 # put static-pigeon 60 size=0.7 # put static-pigeon.2 72 size=0.45
# put static-pigeon.3 82 size=0.5 # put static-pigeon.4 92 size=0.4 # sound crackle
The gutter crackles. Along it sit forty pigeons, all badly tuned.
# do wren point # do static-pigeon talk
Wren (calm): Static Pigeons. They roosted on the transmitter and ate what was left of the programmes. That fat one's mostly cricket.
# face wren left # do pip shrug
Pip (calm): Why do you keep doing the show, if it doesn't go anywhere?
# do wren offer
Wren (calm): You don't leave the desk until you've read everything in the tray. It's a rule.
Pip (calm): How much is left?
# face wren right # do wren point
Wren (calm): One item. And now, wildlife.
# move static-pigeon 54 # move static-pigeon.2 66 # move static-pigeon.3 76 # do pip recoil # sound coo
Pip (shocked): They're looking at me like I'm a chip.
# do wren skill
Wren (sly): Keep me going long enough and I'll stamp on the Overdrive. Everything lands twice. Outlook for pigeons: poor, becoming airborne.
-> END

=== rooftops_3 ===
# put slip 63 up=50 size=0.8 # hold slip tucked_away
# put pip 36 # put wren 64 left # hold pip with_gerald # sound coo
One pigeon stays behind. It settles on Pip's drum, opens its beak, and says half a recipe for chutney.
+ [Let it ride along, and hear it out.]
    ~ noise = noise - 1
    ~ has_pigeon = true
    Pip (happy): He's called Gerald. Go on, Gerald. Two pounds of what?
+ [Shift it with a drum roll.]
    ~ noise = noise + 1
    # do pip hold # sound roll # drop pip with_gerald # put static-pigeon 42 up=40 size=0.3 # move static-pigeon 110 up=220
    It leaves, complaining in Norwegian.
-
# drop slip tucked_away # hold slip trodden # move slip 56 # move wren 61 # sound swish
In the flapping, a slip of yellow paper has worked out of Wren's scarf. Wren's boot is on it before it lands.
# move pip 41 # do pip slump
Pip (calm): What's that? It's gone all soft from folding.
# exit slip # enter flock 88 size=0.95 # face wren right # sound crackle
Wren (calm): Traffic and travel. Delays on all roofs, due to the rest of the pigeons.
-> END

=== rooftops_4 ===
# put chimney 59 up=6 # hold chimney station
# put dead-air 78 size=1.55 # hold dead-air towering # enter wren 34 # enter pip 14 # sound crackle
On the old radio station, a red lamp still says ON AIR. The mast above it has been broadcasting nothing for so long that it has got a taste for it.
# do wren look_up
Wren (sad): Dead Air. Six seconds of it used to get you the sack.
# do wren point
Wren (calm): That's my window. That's my mug. I had the Final on live, biggest audience of my life, and at ten past eleven somebody handed me a bit of paper.
# still on-air
Pip (calm): Did you read it?
Wren (sad): I thought, I'll read it after this solo.
# still off # face wren left
Pip (calm): Was it a good solo?
# do wren slump
Wren (sad): Twelve minutes. Best I ever heard. I've been trying to go off it.
# drop dead-air towering # do dead-air bend # face wren right # do wren recoil # do pip recoil # sound groan # shake
The mast bends down, rivet by rivet, to see who is talking.
-> END

=== rooftops_5 ===
# place studio # put mug 34 up=48 size=0.8 # put pip 20 # put wren 68 left # hold wren with_slip # sound crackle
The mast straightens. In the studio a needle lifts off its pin: there is about a minute left in the transmitter. Wren unfolds the yellow slip.
+ ["Read it to the whole city."]
    ~ noise = noise + 1
    ~ wren_on_air = true
    # still kitchens # sound sparkle # move pip 46
    Wren pushes up the fader. In ten thousand kitchens, wirelesses that were being used as shelves light up.
+ ["Just read it to me."]
    ~ noise = noise - 1
    # move pip 46 # keep wren sit # keep pip sit # move mug 57
    Wren leaves the fader down. They sit on the floor, under the desk, with the mug.
-
# music off
Wren (calm): Warning to shipping. Dense fog, harbour approaches, imminent. Vessels should remain in port.
# still off
It takes six seconds.
# still kittiwake
Wren (sad): The ferry left the island at twenty past. The Kittiwake. They always had me on in the wheelhouse.
Pip (sad): When did it get in?
# still off # drop wren with_slip # keep pip idle # keep wren idle # do wren slump
Wren winds the scarf round once more than it needs.
# music on # face wren right # do wren point
Wren (calm): I said as far as the mast. I didn't say which mast. There's loads at the harbour.
-> END
