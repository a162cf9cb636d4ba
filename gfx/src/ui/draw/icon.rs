//! The interface's icons. Each is told from the others by its shape alone.

use downbeat_view::Move;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Icon {
    Jab,
    Smash,
    Guard,
    BrokenGuard,
    Note,
    Star,
    Burst,
    Disc,
    Ring,
    /// These two point right.
    Triangle,
    Chevron,
    Pause,
    Heart,
    Gem,
    Tick,
    Cross,
    Bolt,
    /// A dance pad's, pointing right, and its middle panel.
    Arrow,
    Panel,
    /// The fighters' badges.
    Violin,
    Speaker,
    Horn,
    Record,
}

impl Icon {
    /// The side of the square that outlines are drawn in.
    pub(super) const SIDE: f32 = 100.0;

    pub fn of(played: Move) -> Self {
        match played {
            Move::Jab => Self::Jab,
            Move::Smash => Self::Smash,
            Move::Guard => Self::Guard,
        }
    }

    /// As SVG path data. Holes run the other way round.
    pub(super) fn outline(self) -> &'static str {
        match self {
            Self::Jab => "M98 2 L84 62 L71 46 L14 98 L2 86 L54 29 L38 16Z",
            Self::Smash => {
                "M50 0 L61 27 L88 11 L76 39 L100 52 L74 62 L86 91 L59 75 L47 100 L38 73 L10 86 \
                 L25 59 L0 45 L27 37 L16 9 L41 25Z"
            }
            Self::Guard => {
                "M50 2 Q70 16 91 16 Q94 76 50 99 Q6 76 9 16 Q30 16 50 2Z \
                 M50 20 L50 81 Q75 65 76 29 Q62 27 50 20Z"
            }
            Self::BrokenGuard => {
                "M42 2 L52 26 L34 44 L50 64 L38 96 Q0 72 2 16 Q22 16 42 2Z \
                 M58 6 Q78 20 98 20 Q100 78 54 100 L66 66 L50 46 L68 28Z"
            }
            Self::Violin => {
                "M44 7 A6 6 0 0 1 56 7 L53 14 L53 34 Q72 34 70 50 Q60 58 68 66 Q80 72 76 86 Q72 100 50 100 \
                 Q28 100 24 86 Q20 72 32 66 Q40 58 30 50 Q28 34 47 34 L47 14Z \
                 M38 62 Q42 72 35 82 L39 84 Q46 72 41 61Z M59 61 Q54 72 61 84 L65 82 Q58 72 62 62Z \
                 M48 42 L47 76 L53 76 L52 42Z M92 6 L96 8 L82 98 L78 97Z"
            }
            Self::Speaker => {
                "M14 2 L86 2 L86 22 L14 22Z M8 26 L92 26 L92 98 L8 98Z \
                 M21 62 A29 29 0 0 0 79 62 A29 29 0 0 0 21 62Z M39 62 A11 11 0 0 1 61 62 A11 11 0 0 1 39 62Z \
                 M22 8 L22 16 L30 16 L30 8Z M38 8 L38 16 L46 16 L46 8Z M54 8 L54 16 L78 16 L78 8Z"
            }
            Self::Horn => {
                "M6 4 L30 2 Q44 4 46 22 L50 70 Q52 80 58 78 Q64 74 60 58 L54 42 L98 54 L84 62 Q82 100 54 100 \
                 Q30 100 30 70 L35 22 Q34 12 28 11 L6 9Z M37 34 A3 3 0 0 0 43 34 A3 3 0 0 0 37 34Z \
                 M36 48 A4 4 0 0 0 44 48 A4 4 0 0 0 36 48Z M36 63 A4 4 0 0 0 44 63 A4 4 0 0 0 36 63Z"
            }
            Self::Record => {
                "M2 50 A48 48 0 0 1 98 50 A48 48 0 0 1 2 50Z M32 50 A18 18 0 0 0 68 50 A18 18 0 0 0 32 50Z \
                 M45 50 A5 5 0 0 1 55 50 A5 5 0 0 1 45 50Z M50 10 Q14 14 10 50 L15 50 Q18 18 50 15Z \
                 M50 90 Q86 86 90 50 L85 50 Q82 82 50 85Z"
            }
            Self::Note => {
                "M46 2 L58 2 Q62 18 78 26 Q94 38 82 62 Q80 42 58 38 L58 76 Q56 96 32 98 \
                 Q12 98 12 82 Q16 60 46 62Z"
            }
            Self::Star => "M50 1 L65 33 L99 37 L74 61 L81 96 L50 79 L19 96 L26 61 L1 37 L35 33Z",
            Self::Burst => {
                "M50 0 L58 13 L73 4 L74 21 L92 19 L85 35 L100 43 L88 53 L97 68 L81 70 L83 89 \
                 L66 83 L59 100 L48 87 L34 98 L30 81 L11 84 L17 66 L0 58 L13 47 L4 31 L21 29 \
                 L20 10 L38 16Z"
            }
            Self::Disc => "M0 50 A50 50 0 0 1 100 50 A50 50 0 0 1 0 50Z",
            Self::Ring => {
                "M0 50 A50 50 0 0 1 100 50 A50 50 0 0 1 0 50Z \
                 M7 50 A43 43 0 0 0 93 50 A43 43 0 0 0 7 50Z"
            }
            Self::Triangle => "M14 4 L94 50 L14 96Z",
            Self::Chevron => "M14 0 L50 0 L86 50 L50 100 L14 100 L50 50Z",
            Self::Pause => "M14 6 L42 6 L42 94 L14 94Z M58 6 L86 6 L86 94 L58 94Z",
            Self::Heart => "M50 24 C64 -8 104 6 98 40 Q94 64 50 96 Q6 64 2 40 C-4 6 36 -8 50 24Z",
            Self::Gem => "M50 0 L94 50 L50 100 L6 50Z",
            Self::Tick => "M2 54 L19 37 L38 56 L82 10 L99 27 L38 90Z",
            Self::Cross => {
                "M21 4 L50 33 L79 4 L96 21 L67 50 L96 79 L79 96 L50 67 L21 96 L4 79 L33 50 L4 21Z"
            }
            Self::Arrow => {
                "M52 3 L97 46 Q101 50 97 54 L52 97 Q47 101 42 97 Q38 94 38 88 L38 72 L9 72 Q2 72 2 65 \
                 L2 35 Q2 28 9 28 L38 28 L38 12 Q38 6 42 3 Q47 -1 52 3Z"
            }
            Self::Panel => "M32 7 L68 7 L93 32 L93 68 L68 93 L32 93 L7 68 L7 32Z",
            Self::Bolt => "M42 0 L80 0 L60 36 L88 36 L28 100 L42 56 L14 56Z",
        }
    }
}
