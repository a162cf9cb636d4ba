//! winit's mouse events as the game's pointing, and the look of the cursor.

use downbeat_view::{Gesture, Mouse, Pointing, Targets};
use winit::event::{MouseButton, MouseScrollDelta, WindowEvent};
use winit::window::CursorIcon;

/// A touchpad scrolls by pixels, and this many make a notch of a wheel.
const NOTCH_PIXELS: f32 = 40.0;
const NOWHERE: [f32; 2] = [-1.0; 2];

#[derive(Default)]
pub struct WindowMouse {
    mouse: Mouse,
    /// Those of the latest frame.
    targets: Targets,
    /// `None` outside the window.
    at: Option<[f32; 2]>,
    is_held: bool,
    /// The part of a notch that has been scrolled so far.
    scrolled: f32,
    is_in_play: bool,
    is_hidden: bool,
}

impl WindowMouse {
    pub fn read(&mut self, event: &WindowEvent, mut point: impl FnMut(Pointing)) {
        match *event {
            WindowEvent::CursorMoved { position, .. } => {
                let to = position.into();
                // Some systems report a move whenever the window changes.
                self.is_hidden &= self.at.replace(to).is_some_and(|from| from == to);
                self.mouse.moved(&self.targets, to).into_iter().for_each(point);
            }
            WindowEvent::CursorLeft { .. } if !self.is_held => {
                self.at = None;
                self.mouse.moved(&self.targets, NOWHERE).into_iter().for_each(point);
            }
            WindowEvent::MouseInput { state, button, .. } if state.is_pressed() => {
                self.is_held = button == MouseButton::Left;
                match button {
                    MouseButton::Left => point(self.mouse.did(&self.targets, Gesture::Click)),
                    MouseButton::Right | MouseButton::Back => {
                        point(self.mouse.did(&self.targets, Gesture::Back))
                    }
                    _ => {}
                }
            }
            WindowEvent::MouseInput { .. } | WindowEvent::Focused(false) => {
                self.is_held = false;
                self.mouse.released();
            }
            WindowEvent::MouseWheel { delta, .. } => {
                self.scrolled -= match delta {
                    MouseScrollDelta::LineDelta(_, lines) => lines,
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / NOTCH_PIXELS,
                };
                let notches = self.scrolled as i8;
                self.scrolled = self.scrolled.fract();
                for _ in 0..notches.unsigned_abs() {
                    point(self.mouse.did(&self.targets, Gesture::Wheel(notches.signum())));
                }
            }
            WindowEvent::KeyboardInput { .. } => self.is_hidden = self.is_in_play,
            _ => {}
        }
    }

    /// A list may have scrolled, or a screen opened, under a mouse that is at rest.
    pub fn redrawn(&mut self, targets: Targets, is_in_play: bool) -> Option<Pointing> {
        if is_in_play != self.is_in_play {
            self.is_hidden = is_in_play;
        }
        (self.targets, self.is_in_play) = (targets, is_in_play);
        let at = self.at.filter(|_| !self.is_hidden).unwrap_or(NOWHERE);
        if self.is_held { None } else { self.mouse.moved(&self.targets, at) }
    }

    /// `None` while it is hidden.
    pub fn cursor(&self) -> Option<CursorIcon> {
        let is_on_a_target = self.at.and_then(|at| self.targets.at(at)).is_some();
        let icon = if is_on_a_target { CursorIcon::Pointer } else { CursorIcon::Default };
        (!self.is_hidden).then_some(icon)
    }
}

#[cfg(test)]
mod tests {
    use downbeat_view::{Area, Target};
    use winit::event::{DeviceId, TouchPhase};

    use super::*;

    fn move_to(mouse: &mut WindowMouse, x: f64) {
        let (device_id, position) = (DeviceId::dummy(), [x, 5.0].into());
        mouse.read(&WindowEvent::CursorMoved { device_id, position }, drop);
    }

    #[test]
    fn a_touchpad_adds_up_to_notches_and_a_wheel_gives_each_of_its_own() {
        let (mut mouse, mut gestures) = (WindowMouse::default(), Vec::new());
        let swipe = MouseScrollDelta::PixelDelta([0.0, -10.0].into());
        for delta in [swipe, swipe, swipe, swipe, MouseScrollDelta::LineDelta(0.0, 2.0), swipe] {
            let (device_id, phase) = (DeviceId::dummy(), TouchPhase::Moved);
            mouse.read(&WindowEvent::MouseWheel { device_id, delta, phase }, |it| {
                gestures.push(it.gesture)
            });
        }
        assert_eq!(gestures, [1, -1, -1].map(Gesture::Wheel));
    }

    #[test]
    fn the_cursor_follows_what_is_drawn_under_it_and_hides_in_play_until_it_moves() {
        let targets = Targets(vec![(Target::Hint(0), Area { corner: [0.0; 2], size: [10.0; 2] })]);
        let mut mouse = WindowMouse::default();
        move_to(&mut mouse, 5.0);
        assert_eq!(mouse.cursor(), Some(CursorIcon::Default));
        assert_eq!(mouse.redrawn(targets.clone(), false).unwrap().target, Some(Target::Hint(0)));
        assert_eq!(mouse.cursor(), Some(CursorIcon::Pointer));
        assert_eq!(mouse.redrawn(targets, true).unwrap().target, None);
        move_to(&mut mouse, 5.0);
        assert_eq!(mouse.cursor(), None);
        move_to(&mut mouse, 20.0);
        assert_eq!(mouse.cursor(), Some(CursorIcon::Default));
    }
}
