// All that carries from scene to scene, and into a save.

// Nine choices each add one for making a noise or take one for listening. Its sign picks the ending.
VAR noise = 0
// Pip answered the pipe with both arms.
VAR whacked = false
// Pip took a return from the Ticket Inspector, not a single.
VAR has_return = false
// The band's name: 1 Pip and the Consequences, 2 Scattered Showers, 3 Mind the Gap.
VAR band = 0
// A Static Pigeon travels on the drum.
VAR has_pigeon = false
// Wren read the fog warning to the whole city.
VAR wren_on_air = false
// Odette has said whose beret it is.
VAR beret_told = false
// What was bid at the auction: 1 the headband, 2 the scarf, 3 the beret.
VAR bid = 0
// The same, but only while the Auctioneer has it.
VAR deposit = 0
// Pip told Riff why Maestra fought him.
VAR told_riff = false
// "landfall" or "outbound", once the story is over.
VAR ending = ""
