=== stadium_1 ===
# enter pip 38 # enter wren 24 # enter odette 11
Sixty thousand people are still in their seats. The Final has not finished, and they have paid.
# put cake 62
They have been living on hot dogs and applauding with their eyebrows. In Block F there have been two weddings.
# exit cake # enter usher 72 size=0.9 # enter usher.2 83 size=0.8 # enter usher.3 94 size=0.8 # sound clip
# hold usher.2 no_list # hold usher.3 no_list
At the turnstile, a row of Ushers lift their torches. One has the guest list.
{ band == 1:
    # do pip point
    Pip (sly): Pip and the Consequences. I'm Pip. You're about to meet the others.
}
{ band == 2:
    # do wren shrug
    Wren (sly): Scattered Showers. We were forecast.
}
{ band == 3:
    # do odette offer
    Odette (sly): Mind the Gap. You'll have seen our name about. We advertise on the railways.
}
# put notice 56 # hold notice as_printed # do usher attack
The Usher runs a glove down the list, and points to a notice: LATECOMERS WILL BE ADMITTED AT A SUITABLE BREAK.
# do pip jump
Pip (happy): Latecomers! Me! Can I have that in writing?
# exit notice # move usher 58 # move usher.2 71 # move usher.3 84 # do usher attack
The torches are closing in.
+ [Start a stamp going in the back row.]
    ~ noise = noise + 1
    # do pip play # do wren play # do odette play # sound stamping # shake
    One boot joins in, then a row, then a stand. They have had pins and needles for a year.
+ [Pass the jar along the back row.]
    ~ noise = noise - 1
    # move usher 70 # move usher.2 82 # move usher.3 93 # move pip 53 # move wren 39 # move odette 25
    # hold pip with_jar # enter mother 8 # hold mother earrings_off # sound bell-call
    It goes from ear to ear and comes back warm. A woman whose son is the Kittiwake's engineer stands up, and takes off her earrings.
-
# do odette skill
Odette (sly): I should call this a suitable break.
-> END

=== stadium_2 ===
# place limelight # put riff 84 left # put maestra 68 # keep riff solo # move maestra 59 # face maestra left
# enter pip 36 # enter wren 23 # enter odette 10
The limelight is the one place that the Hush cannot reach. In it, a violin and a stack of amplifiers are drawing their four hundredth match. The violin steps to the edge.
Maestra (calm): You want the Warden. His stairs unlock when there is a winner. You, child, are early, the guitar is late, and the pianist is making it up. You will have to do.
# do wren shrug
Wren (calm): Four hundred draws. As a commentator, I'd call that suspicious.
# face maestra right
Maestra (calm): That wardrobe has not switched off in a year. He believes that if he goes dark he will wake up furniture. He had twelve valves. He has two, and two for show.
# face maestra left
Maestra (sad): He must be made to lose, and lie down. I have had the opening every night, and my arm declines it. So you will play me. You will not tell him why.
# do maestra jab # sound swish
Maestra (calm): Attend. Jab beats Smash. Smash beats Guard. Guard beats Jab. And on the beat, which is a place, not a neighbourhood.
-> END

=== stadium_3 ===
# place limelight # put odette 10 # put wren 23 # put pip 36 # put maestra 54 # put riff 83 left # do riff entrance # sound chord # shake
Riff (happy): GOOD EVENING, THREE PEOPLE! Duchess, you got ROADIES! Is this about the thing I said about your pegs?
Maestra (calm): It is about your entire output.
# do riff solo
Riff (angry): Nineteen years in a glass case, she plays one note, and the whole place shuts up. I play ALL the notes! Nobody ever shut up for ME!
# move maestra 86 # move riff 57 # face maestra left
Riff (sly): Hey, little drummer. What's she been saying about me?
# sound crackle # do pip look_up
Close to, he smells of burning dust. One of the two real valves is flickering.
+ ["She's scared you'll burn out!"]
    ~ noise = noise + 1
    ~ told_riff = true
    # do riff hit # face riff right
    Riff (shocked): She COUNTED my VALVES?
    # do maestra tell_jab
    Maestra (angry): One counts things. One is a musician. On guard.
+ [Keep her secret.]
    ~ noise = noise - 1
    Pip (sly): She says you're a wardrobe.
    # do riff win
    Riff (happy): She TALKS about me!
-
# face riff right # do riff smash # sound boom # shake
Riff (angry): Well, nobody pulls my plug. ONE, TWO! ONE, TWO! I never learnt the rest!
-> END

=== stadium_4 ===
# place limelight # put odette 10 # put wren 23 # put pip 36 # put riff 61 # put maestra 86 left # keep riff loss
# still lights-out # sound thud # shake # music off
Riff goes over backwards, and dark. He ticks as he cools. Maestra stands perfectly still for eight bars, going slowly out of tune.
# still off # music on # do pip jump
Riff (shocked): ...Was that SLEEP? That's GREAT! Does everybody know about that?
{ told_riff:
    Riff (calm): Thanks, Duchess.
- else:
    Riff (sly): Funny. Sixty places to hit me, and she picks the off switch. Real gently.
}
# face riff left # do wren point
Wren (calm): While you're down there. Ten past eleven, night of the Final. Did that solo have to be twelve minutes?
Riff (sad): It was meant to be two. I couldn't find the way out, man. I kept going past it.
# do wren slump
Wren (sad): No. I've had that.
# hold pip with_jar # sound bell-call # keep riff idle # move riff 86 # move maestra 67 # keep maestra pressing
The stairs unlock. Pip holds up the jar to show her, and its lid slips a quarter turn. Maestra's bow comes down across the way.
Maestra (angry): F sharp, a little flat. No. That does not go upstairs.
Riff (sad): She heard it, man. That night. Best ears in the world. She stopped for half a beat, and I never knew why.
# move maestra 60 # keep maestra idle # face maestra right
Maestra (sad): I was ahead on points. I took the repeat.
# face maestra left # do wren slump
Maestra (sad): I had thought that I could bear to have him told. I did not expect you to bring it in a jar.
# move maestra 84 # move riff 60 # face riff right # do riff tell_smash
Riff (calm): She'll stand there till she's woodworm. Plug in, roadies. I owe her a lie-down.
-> END

=== stadium_5 ===
# place limelight # put odette 10 # put wren 23 # put pip 36 # put riff 60 # put maestra 78 # keep maestra reeling
Riff catches her before she lands. She permits it. They all go up together.
# place roof # put warden 89 # keep warden sit # hold warden with_jar # sound bell-call
# put riff 15 # put maestra 32 # enter odette 47 # enter wren 60 # enter pip 73
The Warden sits on the stadium roof in a cardigan, facing the sea. He opens the jar, listens to all five notes, and reads the date twice.
# face warden left
Warden (sad): I told everyone that I couldn't hear her for the noise. I had the wireless on. I was enjoying the match.
{ wren_on_air:
    Warden (sad): I heard your warning last night, Wren. You read it very nicely.
    # do wren offer
    Wren (sad): It was late. It's my fault that she sailed.
- else:
    # do wren offer
    Wren (sad): That was me on the wireless. I had the fog warning in my hand. It's my fault that she sailed.
}
# do odette point
Odette (angry): I beg your pardon, it is mine. She'd have been home before it, if I had answered a simple question.
# do maestra tell_jab
Maestra (angry): I think you will find that I have the prior claim.
# face pip left # do pip skill # shake
Pip (angry): It was FOG! I thought it was me for four hundred nights, and I did a CARD, and it didn't get anybody off any boat!
# face pip right # move pip 75 # do pip offer # drop warden with_jar # hold warden with_card
Pip (calm): Here, you have it. You'll need to change a word.
# still card late
The Warden reads the card. He finds a pencil in his cardigan, crosses out EARLY, and writes LATE.
# still off # drop warden with_card # keep warden raise # face warden right
Warden (shocked): It's almost twenty to. Stop, now. Hush, that's enough. Let her through.
# keep warden look_up # do pip look_up # do wren look_up # do odette look_up
Warden (sad): It used to come when I called. It was only the size of a blanket.
# still hush-turns # music off # sound heartbeat # shake
Overhead, what they had taken for the sky turns round. It has found out where the thudding comes from. It lays one grey finger on the cardigan, a little to the left.
+ ["Everybody, as loud as you've got!"]
    ~ noise = noise + 1
    # music on # sound chord
    Odette (happy): At last, a request. No charge.
+ ["Everybody, listen to each other."]
    ~ noise = noise - 1
    # music on
    Wren (happy): Receiving you, caller. Count us in.
-
-> END

=== stadium_6 ===
# place roof # music off # put the-hush 54 up=48 size=1.4 # keep the-hush fall
# put riff 15 # put maestra 32 # put odette 47 # put wren 60 # put pip 73 # put warden 89 # keep warden raise
The Hush comes apart like wet felt. The Warden raises one hand, and a whole city that could say anything it likes says nothing.
# exit the-hush # sound bell-call # do wren listen # do odette listen
From a long way out, a bell. Shave and a hair-cut.
{ noise > 0:
    -> landfall
- else:
    -> outbound
}

= landfall
~ ending = "landfall"
# do pip play
Pip has been answering back since the subway, and the sticks are already out.
# face pip left # face wren left # face odette left # do pip point
Pip (angry): We are NOT leaving it there. Riff, how far can you go?
Riff (shocked): Hang on. Listen to that. They shut up. They all shut up, and I'm ON.
# do riff solo
Riff (happy): Two notes, two valves. Hey, it's as high as I count. Duchess, gimme the pitch.
# move riff 18 # move maestra 36 # move odette 49 # move wren 61 # move pip 74 # keep maestra tell_smash # keep riff tell_smash
Maestra (sad): B flat. You may not wake from this one, you know. Move over. You would only get it wrong alone.
# face odette right # face wren right # do odette point
Odette (shocked): Arthur, come away from the speakers!
# face pip right
Warden (happy): I have always done the two.
# still the-answer
He brings down his hand. Pip comes in exactly on it, with sixty thousand people, a violin and a wardrobe.
# sound bell-call
# knock # still the-answer first # sound foghorn # shake
# knock # still the-answer second # sound foghorn # shake # flash
BOOM. BOOM.
# still landfall # music on # sound cheer
The fog goes out like a tablecloth. At ten past twelve the Kittiwake bumps Berth Two, and her skipper apologises for the delay. She makes it about half an hour.
{ bid == 3:
    # still landfall hat_off # hold odette bareheaded
    Odette (happy): I will. That's the two, you impossible woman. I will. Here's your hat. I only sold it once.
- else:
    Odette (happy): I will. That's the two, you impossible woman. I will. And I'm keeping the hat.
}
# still landfall father
The Warden never hears another thing. Tess reads the card, gets glitter on her uniform, and says it all anyway. Then she takes his hand and knocks five times on the back of it.
{ has_return:
    # still first-train # sound whistle
    Pip goes home on the first train, with the other half of the ticket. Mum is driving it. She sounds the whistle the whole way.
- else:
    # place market # put pip 74 # put okoro 58 # put jean 44 # put angler 30 # put old-man 16 # keep pip play
    # keep okoro walk # keep jean walk # keep angler walk # keep old-man walk # sound roll
    Pip, having only a single, walks home down the middle of the road, drumming. By Cannery Road it is a parade.
}
# still repairers-window
In a repairer's window, a split violin leans on a burnt-out amplifier. The valves are on order. The repairer stands them apart every night, and cannot account for it.
# place studio # put wren 50 # do wren play
Wren (happy): And now the shipping forecast, which we'll be having first. Visibility: good.
-> END

= outbound
~ ending = "outbound"
# move riff 17 # move maestra 34 # keep riff tell_smash # face pip left # face warden left
Riff draws himself up to answer, with both his valves. It would finish him. Everyone looks to the drummer for the cue, and Pip, who has been listening to things since the subway, does not come in.
# face pip right # face warden right # keep pip listen # keep riff idle
Pip (calm): Wait. Let it ring. Which way is it?
# sound buoy # do wren listen # do odette listen
It rings for a very long time. Nobody has ever heard the end of it before.
# do maestra tell_jab
Maestra (calm): There. Left of the lighthouse, three miles. I heard it, and I am saying so.
# do wren point
Wren (calm): Then she's behind the Teeth. Shout, and she might get through. Or someone leads her round, at fog speed, and she will. They'd need a boat.
# keep warden idle # face warden left
Warden (calm): I have a boat.
# keep pip idle # move wren 47 # move pip 60 # move odette 74
Odette (calm): You'll want ballast. I have two words to deliver, and I am not shouting them. The first is "I", Pip, and you may work out the other.
# music on
{ has_return:
    # still harbour-steps return
- else:
    # still harbour-steps single
}
At the harbour steps, Wren tucks a paper boat into the bows. Pip gives the Warden the Inspector's ticket, to keep with the card.
{ has_return:
    # still harbour-steps return handed
    Warden (happy): A return. Well. It would be a pity to waste it.
- else:
    # still harbour-steps single handed
    Warden (happy): A single. That's all right. My daughter runs the ferry.
}
# still outbound
They are not back by morning, or by spring. The kettles come home, and Mum's whistle. Riff sleeps eight hours a night, and Maestra tells him that he snores sharp.
# still one-bar # music off
# sound bell-call
# knock # sound far-horn
# knock # sound far-horn
But at twenty to midnight the city rests for one bar, without being asked. Pip counts it, and has never cut it short. Far out there are five notes, and then two.
# music on # sound chord
Since April there has also been a piano. It is a dreadful tune, and it has nearly reached the chorus.
# place studio # put wren 50 # do wren listen
Wren (happy): And now the shipping forecast. Kittiwake: two miles, closing slowly. Good.
-> END

=== credits ===
# place stadium # credits # sound cheer
DOWNBEAT
# enter pip 47 # enter wren 34 # enter odette 21 # keep pip play # keep wren play # keep odette play
Drums, mostly on time: Pip. Guitar, traffic and travel: Wren. Keytar, under protest: Odette.
# put maestra 66 left # put riff 84 left # do maestra win # do riff solo # enter warden 8
Riff appeared by permission of Maestra. Maestra appeared by permission of nobody. Silence by the Warden.
{ bid == 1:
    Headband by Plp's mum.
}
{ bid == 2:
    Wren's scarf, one careful owner, is no longer for sale.
}
{ has_pigeon:
    # hold pip with_gerald # sound coo
    Gerald wishes to add: onions. Two pounds of onions.
- else:
    A pigeon has lodged a complaint, in Norwegian.
}
# drop pip with_gerald # exit maestra # exit riff # enter ticket-inspector 68 size=0.9 # enter dead-air 87 size=0.85
Story, music, pictures and code: The Downbeat contributors.
# exit ticket-inspector # exit dead-air # enter harbourmaster 67 size=0.85 # enter auctioneer 87 size=0.85
Every note was played by the game's own synthesizer.
# exit harbourmaster # exit auctioneer # enter pedlar 87 # enter mum 62 # do mum wave
Set in Kanit, by Cadson Demak, under the Open Font License. Told in ink, by inkle, and run by bladeink.
Built in Rust, on ratatui, wgpu, winit, cpal, Symphonia, iroh, SQLite and the work of many more.
# exit pedlar # exit mum # enter choc-ice 76
No choc ice was harmed. Odette's bill will follow by post.
# exit choc-ice # enter pipe 70 # keep pip idle # keep wren idle # keep odette idle # music off
Shave and a hair-cut.
# sound pipe-call # do pipe knock
# knock # sound boom # do pip attack_0 # shake
# knock # sound boom # shake # music on # sound cheer # do pip cheer # keep wren cheer # keep odette cheer
And the last two: you.
-> END
