=== memory_1 ===
Early
# put mum 62 left # put pip 42
Pip (happy): I was born three weeks early, in the cab of Mum's train, between stops. She says I didn't even wait for the doors.
# exit mum # enter okoro 84 # move pip 16
Pip (calm): Mr Okoro put me at the back of the band so the sound would get there on time. It worked, too, unless there was wind.
# do pip play
Pip (calm): For the Final I had sixty-four bars' rest and then one bang. I practised the rest all summer. I did it in the bath.
# place stadium 146 # put pip 30 # put mum 76 left # keep mum wave
Pip (sad): I got to sixty-four and three beats. And I could see Mum in the crowd, in her work coat, holding the camera the wrong way round.
# still one-beat-early # sound tap
Pip (sad): I just wanted her to know which one was me.
-> END

=== memory_2 ===
Eleven Listeners
# place studio # put wren 50
Wren (calm): The night show had eleven listeners. I knew them by name. Six bakers, Jean, three insomniacs and a boat.
# do wren play
Wren (happy): I couldn't talk to people with faces. But at four in the morning I'd get the guitar out, and say it was a record. Jean used to ring up and ask where she could buy it.
# still kittiwake
Wren (calm): The boat sent in the scarf. The whole crew did a bit each. You can see where the engineer took over.
# still on-air
Wren (calm): Then the sports man lost his voice, and they gave me the Final. Two million, the producer said. Don't stop for anything.
Wren (sad): Two million. And I'd had eleven, and I knew where they all were.
-> END

=== memory_3 ===
Five Syllables
# put deckchair 50 # put odette 50 left # keep odette perch # hold odette bareheaded # hold odette never_hatted
Odette (calm): I have told people that I trained in Vienna. It was the Vienna Tea Rooms. I have left every place I ever worked, and I took the ferry because it left twice a day.
# enter tess 26 # hold tess with_beret # keep odette play
Odette (happy): The skipper used to put her head in and request the same dreadful tune. I charged her every time. She paid for six years.
# still proposal # drop odette bareheaded # drop odette never_hatted # sound pipe-call
Odette (calm): That night on the island she put her hat on my head, because it was spitting, and knocked on the top of it. Five syllables. She had polished her buttons.
Odette (sad): I said that I had left my gloves somewhere. I came home the long way, by the bridge, with the answer.
# place harbour # put odette 50 # do odette slump
Odette (sad): I have never owned gloves.
-> END

=== memory_4 ===
House Amp
# put riff 50
Riff (calm): I was the house amp at the Dog and Trumpet. Three thousand gigs. Everybody played through me, man. People kept their PINTS on me.
# place limelight # put riff 50 # do riff entrance
Riff (happy): One night the singer falls off the stage and the spotlight's got nowhere to go. So it lands on me. And I think, hello. And then I think, WHO SAID THAT?
Riff (sad): I don't know how it works, see. So I never let it go off. I did the afternoons. I did bingo.
# put maestra 82 left # do maestra solo
Riff (calm): Then I see this fiddle on the telly, playing one note, real small. And the whole pub shuts up.
# do riff smash # sound boom # shake
Riff (angry): Three thousand gigs, and nobody ever shut up for me. I HAD to fight her.
-> END

=== memory_5 ===
Please Do Not Touch
# put maestra 46
Maestra (calm): I was declared too good to play. They gave me a glass case, a humidity gauge, and a small, accurate lamp. After nineteen years of the lamp, I sat up.
# put riff 82 left # keep riff solo
Maestra (calm): The museum shared a wall with a public house. Every night I was obliged to hear the same amplifier, handled by anyone who asked.
Maestra (angry): They dropped him. They spilt things in him. They wrote telephone numbers on him, and carried him home through the rain under their own coats.
# exit riff
Maestra (sad): I had not one scratch.
# do maestra win
Maestra (sly): I have one now, on the lower bout, from our first match. The restorers have offered to take it out. I have told them that it is structural.
-> END

=== memory_6 ===
What You Say
# place hut # put warden 40 # keep warden sit
Warden (calm): Tess was a loud baby, and after her mother went there was only me to hear it. I took her to work. She slept in the ear trumpet.
# still door-frame # sound pipe-call
Warden (happy): At four she got lost under the pier. I told her afterwards: don't run about. Stay where you are and knock, and I'll do the last two. However long it takes.
Warden (sad): She has always been very good about it.
# place stadium 146 # enter warden 50
Warden (sad): When I got to the stadium I had no breath left. I had meant to explain. There was a steward, and all those backs.
# still silent-city # music off
Warden (sad): So I said what I used to say at three in the morning, walking her up and down. I only said it once.
-> END
