=== stadium_1 ===
Sixty thousand people are still in their seats. The Final has not finished, and they have paid.
They have been living on hot dogs and applauding with their eyebrows. In Block F there have been two weddings.
At the turnstile, a row of Ushers lift their torches. One has the guest list.
{ band == 1:
    Pip (sly): Pip and the Consequences. I'm Pip. You're about to meet the others.
}
{ band == 2:
    Wren (sly): Scattered Showers. We were forecast.
}
{ band == 3:
    Odette (sly): Mind the Gap. You'll have seen our name about. We advertise on the railways.
}
The Usher runs a glove down the list, and points to a notice: LATECOMERS WILL BE ADMITTED AT A SUITABLE BREAK.
Pip (happy): Latecomers! Me! Can I have that in writing?
The torches are closing in.
+ [Start a stamp going in the back row.]
    ~ noise = noise + 1
    One boot joins in, then a row, then a stand. They have had pins and needles for a year.
+ [Pass the jar along the back row.]
    ~ noise = noise - 1
    It goes from ear to ear and comes back warm. A woman whose son is the Kittiwake's engineer stands up, and takes off her earrings.
-
Odette (sly): I should call this a suitable break.
-> END

=== stadium_2 ===
The limelight is the one place that the Hush cannot reach. In it, a violin and a stack of amplifiers are drawing their four hundredth match. The violin steps to the edge.
Maestra (calm): You want the Warden. His stairs unlock when there is a winner. You, child, are early, the guitar is late, and the pianist is making it up. You will have to do.
Wren (calm): Four hundred draws. As a commentator, I'd call that suspicious.
Maestra (calm): That wardrobe has not switched off in a year. He believes that if he goes dark he will wake up furniture. He had twelve valves. He has two.
Maestra (sad): He must be made to lose, and lie down. I have had the opening every night, and my arm declines it. So you will play me. You will not tell him why.
Maestra (calm): Attend. Jab beats Smash. Smash beats Guard. Guard beats Jab. And on the beat, which is a place, not a neighbourhood.
-> END

=== stadium_3 ===
Riff (happy): GOOD EVENING, THREE PEOPLE! Duchess, you got ROADIES! Is this about the thing I said about your pegs?
Maestra (calm): It is about your entire output.
Riff (angry): Nineteen years in a glass case, she plays one note, and the whole place shuts up. I play ALL the notes! Nobody ever shut up for ME!
Riff (sly): Hey, little drummer. What's she been saying about me?
Close to, he smells of burning dust. One of the two valves is flickering.
+ ["She's scared you'll burn out!"]
    ~ noise = noise + 1
    ~ told_riff = true
    Riff (shocked): She COUNTED my VALVES?
    Maestra (angry): One counts things. One is a musician. On guard.
+ [Keep her secret.]
    ~ noise = noise - 1
    Pip (sly): She says you're a wardrobe.
    Riff (happy): She TALKS about me!
-
Riff (angry): Well, nobody pulls my plug. ONE, TWO! ONE, TWO! I never learnt the rest!
-> END

=== stadium_4 ===
Riff goes over backwards, and dark. He ticks as he cools. Maestra stands perfectly still for eight bars, going slowly out of tune.
Riff (shocked): ...Was that SLEEP? That's GREAT! Does everybody know about that?
{ told_riff:
    Riff (calm): Thanks, Duchess.
- else:
    Riff (sly): Funny. Sixty places to hit me, and she picks the off switch. Real gently.
}
Wren (calm): While you're down there. Ten past eleven, night of the Final. Did that solo have to be twelve minutes?
Riff (sad): It was meant to be two. I couldn't find the way out, man. I kept going past it.
Wren (sad): No. I've had that.
The stairs unlock. Pip holds up the jar to show her, and its lid slips a quarter turn. Maestra's bow comes down across the way.
Maestra (angry): F sharp, a little flat. No. That does not go upstairs.
Riff (sad): She heard it, man. That night. Best ears in the world. She stopped for half a beat, and I never knew why.
Maestra (sad): I was ahead on points. I took the repeat.
Maestra (sad): I had thought that I could bear to have him told. I did not expect you to bring it in a jar.
Riff (calm): She'll stand there till she's woodworm. Plug in, roadies. I owe her a lie-down.
-> END

=== stadium_5 ===
Riff catches her before she lands. She permits it. They all go up together.
The Warden sits on the stadium roof in a cardigan, facing the sea. He opens the jar, listens to all five notes, and reads the date twice.
Warden (sad): I told everyone that I couldn't hear her for the noise. I had the wireless on. I was enjoying the match.
{ wren_on_air:
    Warden (sad): I heard your warning last night, Wren. You read it very nicely.
    Wren (sad): It was late. It's my fault that she sailed.
- else:
    Wren (sad): That was me on the wireless. I had the fog warning in my hand. It's my fault that she sailed.
}
Odette (angry): I beg your pardon, it is mine. She'd have been home before it, if I had answered a simple question.
Maestra (angry): I think you will find that I have the prior claim.
Pip (angry): It was FOG! I thought it was me for four hundred nights, and I did a CARD, and it didn't get anybody off any boat!
Pip (calm): Here, you have it. You'll need to change a word.
The Warden reads the card. He finds a pencil in his cardigan, crosses out EARLY, and writes LATE.
Warden (shocked): It's almost twenty to. Stop, now. Hush, that's enough. Let her through.
Warden (sad): It used to come when I called. It was only the size of a blanket.
Overhead, what they had taken for the sky turns round. It has found out where the thudding comes from. It lays one grey finger on the cardigan, a little to the left.
+ ["Everybody, as loud as you've got!"]
    ~ noise = noise + 1
    Odette (happy): At last, a request. No charge.
+ ["Everybody, listen to each other."]
    ~ noise = noise - 1
    Wren (happy): Receiving you, caller. Count us in.
-
-> END

=== stadium_6 ===
The Hush comes apart like wet felt. The Warden raises one hand, and a whole city that could say anything it likes says nothing.
From a long way out, a bell. Shave and a hair-cut.
{ noise > 0:
    -> landfall
- else:
    -> outbound
}

= landfall
~ ending = "landfall"
Pip has been answering back since the subway, and the sticks are already out.
Pip (angry): We are NOT leaving it there. Riff, how far can you go?
Riff (shocked): Hang on. Listen to that. They shut up. They all shut up, and I'm ON.
Riff (happy): Two notes, two valves. Hey, it's as high as I count. Duchess, gimme the pitch.
Maestra (sad): B flat. You may not wake from this one, you know. Move over. You would only get it wrong alone.
Odette (shocked): Arthur, come away from the speakers!
Warden (happy): I have always done the two.
He brings down his hand. Pip comes in exactly on it, with sixty thousand people, a violin and a wardrobe.
BOOM. BOOM.
The fog goes out like a tablecloth. At ten past twelve the Kittiwake bumps Berth Two, and her skipper apologises for the delay. She makes it about half an hour.
{ bid == 3:
    Odette (happy): I will. That's the two, you impossible woman. I will. Here's your hat. I only sold it once.
- else:
    Odette (happy): I will. That's the two, you impossible woman. I will. And I'm keeping the hat.
}
The Warden never hears another thing. Tess reads the card, gets glitter on her uniform, and says it all anyway. Then she takes his hand and knocks five times on the back of it.
{ has_return:
    Pip goes home on the first train, with the other half of the ticket. Mum is driving it. She sounds the whistle the whole way.
- else:
    Pip, having only a single, walks home down the middle of the road, drumming. By Cannery Road it is a parade.
}
In a repairer's window, a split violin leans on a burnt-out amplifier. The valves are on order. The repairer stands them apart every night, and cannot account for it.
Wren (happy): And now the shipping forecast, which we'll be having first. Visibility: good.
-> END

= outbound
~ ending = "outbound"
Riff draws himself up to answer, with both his valves. It would finish him. Everyone looks to the drummer for the cue, and Pip, who has been listening to things since the subway, does not come in.
Pip (calm): Wait. Let it ring. Which way is it?
It rings for a very long time. Nobody has ever heard the end of it before.
Maestra (calm): There. Left of the lighthouse, three miles. I heard it, and I am saying so.
Wren (calm): Then she's behind the Teeth. Shout, and she might get through. Or someone leads her round, at fog speed, and she will. They'd need a boat.
Warden (calm): I have a boat.
Odette (calm): You'll want ballast. I have two words to deliver, and I am not shouting them. The first is "I", Pip, and you may work out the other.
At the harbour steps, Wren tucks a paper boat into the bows. Pip gives the Warden the Inspector's ticket, to keep with the card.
{ has_return:
    Warden (happy): A return. Well. It would be a pity to waste it.
- else:
    Warden (happy): A single. That's all right. My daughter runs the ferry.
}
They are not back by morning, or by spring. The kettles come home, and Mum's whistle. Riff sleeps eight hours a night, and Maestra tells him that he snores sharp.
But at twenty to midnight the city rests for one bar, without being asked. Pip counts it, and has never cut it short. Far out there are five notes, and then two.
Since April there has also been a piano. It is a dreadful tune, and it has nearly reached the chorus.
Wren (happy): And now the shipping forecast. Kittiwake: two miles, closing slowly. Good.
-> END

=== credits ===
DOWNBEAT
Drums, mostly on time: Pip. Guitar, traffic and travel: Wren. Keytar, under protest: Odette.
Riff appeared by permission of Maestra. Maestra appeared by permission of nobody. Silence by the Warden.
{ bid == 1:
    Headband by Plp's mum.
}
{ bid == 2:
    Wren's scarf, one careful owner, is no longer for sale.
}
{ has_pigeon:
    Gerald wishes to add: onions. Two pounds of onions.
- else:
    A pigeon has lodged a complaint, in Norwegian.
}
Story, music, pictures and code: The Downbeat contributors.
No choc ice was harmed. Odette's bill will follow by post.
Shave and a hair-cut.
-> END
