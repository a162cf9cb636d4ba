//! The mouse. A frontend says where it drew each [`Target`], and [`Mouse`] turns what the hand does
//! into [`Pointing`] for the game. So both frontends hit-test and drag alike.

/// Something on screen that the mouse can reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// A row of the menu that has the keys, or a choice in dialogue.
    Row(usize),
    /// The arrow on the left (-1) or the right (1) of a row's value.
    Step(usize, i8),
    /// The track of a row's slider.
    Slider(usize),
    /// By its place in the whole song list, or in the profile's.
    Song(usize),
    /// A chart's tab, or the arrow that leads to it.
    Chart(usize),
    /// One of the song list's tools.
    Tool(usize),
    /// One of the profile's lists.
    Tab(usize),
    /// The bar of one of the profile's strengths.
    Strength(usize),
    /// By its place in the roster.
    Fighter(usize),
    /// A chapter on the map.
    Place(usize),
    /// One of the view's hints, which stands for its key.
    Hint(usize),
    /// The track of a replay's transport.
    Timeline,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Hover,
    Click,
    /// The button is still down on a slider or the timeline.
    Drag,
    /// Up is -1, and down 1.
    Wheel(i8),
    /// The other button.
    Back,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pointing {
    pub gesture: Gesture,
    pub target: Option<Target>,
    /// How far across the target, from 0 to 1.
    pub along: f32,
}

/// In a frontend's own units, which are cells or pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub corner: [f32; 2],
    pub size: [f32; 2],
}

/// Those of one frame. A later one lies over an earlier one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Targets(pub Vec<(Target, Area)>);

#[derive(Debug, Default)]
pub struct Mouse {
    at: [f32; 2],
    hovered: Option<Target>,
    dragged: Option<(Target, Area)>,
}

impl Area {
    fn holds(self, at: [f32; 2]) -> bool {
        (0..2).all(|axis| (0.0..self.size[axis]).contains(&(at[axis] - self.corner[axis])))
    }
}

impl Targets {
    pub fn add(&mut self, target: Target, area: Area) {
        self.0.push((target, area));
    }

    /// Call before drawing a menu over the screen, since what is under it takes no clicks.
    pub fn cover(&mut self) {
        self.0.clear();
    }

    pub fn at(&self, at: [f32; 2]) -> Option<(Target, Area)> {
        self.0.iter().rev().find(|(_, area)| area.holds(at)).copied()
    }
}

impl Mouse {
    /// `None` while it stays over the same thing, so that resting a hand on it undoes no key.
    pub fn moved(&mut self, targets: &Targets, to: [f32; 2]) -> Option<Pointing> {
        self.at = to;
        if self.dragged.is_some() {
            return Some(self.pointing(Gesture::Drag, self.dragged));
        }
        let hover = self.pointing(Gesture::Hover, targets.at(to));
        (std::mem::replace(&mut self.hovered, hover.target) != hover.target).then_some(hover)
    }

    /// A click, the wheel or the other button, where it last moved to.
    pub fn did(&mut self, targets: &Targets, gesture: Gesture) -> Pointing {
        let under = targets.at(self.at);
        let slides =
            |(target, _): &(Target, _)| matches!(target, Target::Slider(_) | Target::Timeline);
        self.dragged = under.filter(slides).filter(|_| gesture == Gesture::Click);
        self.pointing(gesture, under)
    }

    pub fn released(&mut self) {
        self.dragged = None;
    }

    fn pointing(&self, gesture: Gesture, on: Option<(Target, Area)>) -> Pointing {
        let along = on.map_or(0.0, |(_, area)| (self.at[0] - area.corner[0]) / area.size[0]);
        Pointing { gesture, target: on.map(|(target, _)| target), along: along.clamp(0.0, 1.0) }
    }
}

#[test]
fn the_top_target_is_hovered_once_and_a_slider_keeps_the_mouse_until_it_is_let_go() {
    let (mut targets, mut mouse) = (Targets::default(), Mouse::default());
    targets.add(Target::Row(0), Area { corner: [0.0, 0.0], size: [40.0, 1.0] });
    targets.add(Target::Slider(0), Area { corner: [20.0, 0.0], size: [10.0, 1.0] });
    assert_eq!(mouse.moved(&targets, [1.0, 0.5]).unwrap().target, Some(Target::Row(0)));
    assert_eq!(mouse.moved(&targets, [2.0, 0.5]), None);
    mouse.moved(&targets, [22.5, 0.5]);
    assert_eq!(mouse.did(&targets, Gesture::Click).along, 0.25);
    let drag = Pointing { gesture: Gesture::Drag, target: Some(Target::Slider(0)), along: 1.0 };
    assert_eq!(mouse.moved(&targets, [90.0, 7.0]), Some(drag));
    mouse.released();
    assert_eq!(mouse.moved(&targets, [91.0, 7.0]).unwrap().target, None);
}
