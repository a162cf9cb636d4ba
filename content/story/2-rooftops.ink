=== rooftops_1 ===
Nine floors up, someone in a red scarf is presenting a radio programme to a chimney. The microphone is a leek.
Wren (calm): ...and that was three minutes of nothing, for Jean in Cannery Road. You're with Wren, through till six. We have a caller.
{ whacked:
    Wren (sly): Caller, was that you at twenty to midnight? Jean's lost some tiles.
- else:
    Wren (sly): Caller, was that you at twenty to midnight? Two taps, up the drainpipe. Best thing I've heard all year.
}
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
Wren (calm): I'll see you as far as the mast. Up here, you get hold of a note and you stay on it. If you see an aerial, be elsewhere.
-> END

=== rooftops_2 ===
The gutter crackles. Along it sit forty pigeons, all badly tuned.
Wren (calm): Static Pigeons. They roosted on the transmitter and ate what was left of the programmes. That fat one's mostly cricket.
Pip (calm): Why do you keep doing the show, if it doesn't go anywhere?
Wren (calm): You don't leave the desk until you've read everything in the tray. It's a rule.
Pip (calm): How much is left?
Wren (calm): One item. And now, wildlife.
Pip (shocked): They're looking at me like I'm a chip.
Wren (sly): Keep me going long enough and I'll stamp on the Overdrive. Everything lands twice. Outlook for pigeons: poor, becoming airborne.
-> END

=== rooftops_3 ===
One pigeon stays behind. It settles on Pip's drum, opens its beak, and says half a recipe for chutney.
+ [Let it ride along, and hear it out.]
    ~ noise = noise - 1
    ~ has_pigeon = true
    Pip (happy): He's called Gerald. Go on, Gerald. Two pounds of what?
+ [Shift it with a drum roll.]
    ~ noise = noise + 1
    It leaves, complaining in Norwegian.
-
In the flapping, a slip of yellow paper has worked out of Wren's scarf. Wren's boot is on it before it lands.
Pip (calm): What's that? It's gone all soft from folding.
Wren (calm): Traffic and travel. Delays on all roofs, due to the rest of the pigeons.
-> END

=== rooftops_4 ===
On the old radio station, a red lamp still says ON AIR. The mast above it has been broadcasting nothing for so long that it has got a taste for it.
Wren (sad): Dead Air. Six seconds of it used to get you the sack.
Wren (calm): That's my window. That's my mug. I had the Final on live, biggest audience of my life, and at ten past eleven somebody handed me a bit of paper.
Pip (calm): Did you read it?
Wren (sad): I thought, I'll read it after this solo.
Pip (calm): Was it a good solo?
Wren (sad): Twelve minutes. Best I ever heard. I've been trying to go off it.
The mast bends down, rivet by rivet, to see who is talking.
-> END

=== rooftops_5 ===
The mast straightens. In the studio a needle lifts off its pin: there is about a minute left in the transmitter. Wren unfolds the yellow slip.
+ ["Read it to the whole city."]
    ~ noise = noise + 1
    ~ wren_on_air = true
    Wren pushes up the fader. In ten thousand kitchens, wirelesses that were being used as shelves light up.
+ ["Just read it to me."]
    ~ noise = noise - 1
    Wren leaves the fader down. They sit on the floor, under the desk, with the mug.
-
Wren (calm): Warning to shipping. Dense fog, harbour approaches, imminent. Vessels should remain in port.
It takes six seconds.
Wren (sad): The ferry left the island at twenty past. The Kittiwake. They always had me on in the wheelhouse.
Pip (sad): When did it get in?
Wren winds the scarf round once more than it needs.
Wren (calm): I said as far as the mast. I didn't say which mast. There's loads at the harbour.
-> END
