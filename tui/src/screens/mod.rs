//! Every screen, drawn from a `View` into a buffer in true colour.

mod calibration;
mod chrome;
mod comparison;
mod cover;
mod cut;
mod highway;
mod hud;
mod menu;
mod profile;
mod results;
mod room;
mod set_up;
mod sheet;
mod side_by_side;
mod song_backdrop;
mod songs;
mod story;
mod versus;

use downbeat_view::palette::{DUSK, GOLD, NIGHT};
use downbeat_view::{LaneStyle, Look, Overlay, Picture, Screen, Targets, View};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::art::{self, Detail, SceneryMotion};
use crate::terminal::SIZE_MIN;
use cut::Cut;
use sheet::{Sheet, bold, plain};

/// The backdrop of screens that belong to no song.
const HOME_SCENERY: &str = "rooftops";
/// How often the score and all else beside the highway is drawn.
const WINGS_SECONDS: f64 = 0.06;

/// Draws views. It keeps the last still backdrop, which is too dear to paint in every frame.
#[derive(Default)]
pub struct Painter {
    /// Of the last whole frame.
    pub targets: Targets,
    /// Where that frame has songs' pictures with nothing over them.
    pub pictures: Vec<(downbeat_view::Picture, Rect)>,
    still: Option<(Still, Buffer)>,
    /// The song's time when a highway with nothing over it was last drawn whole, and how.
    whole_highway: Option<(f64, Rect, Detail)>,
}

#[derive(PartialEq)]
struct Still {
    scenery: String,
    cameo: Option<highway::Cameo>,
    /// The song's own, in place of the scenery.
    picture: Option<Picture>,
    dim: f32,
    area: Rect,
    detail: Detail,
}

impl Painter {
    /// Like `draw`, for a `buffer` that holds the frame before. Returns the cells that may differ: on
    /// the highway, most frames need only the road.
    pub fn redraw(&mut self, view: &View, buffer: &mut Buffer, detail: Detail) -> Rect {
        let is_bare = view.overlay.is_none() && view.notice.is_none() && view.transport.is_none();
        let highway = match &view.screen {
            Screen::Lanes(scene) if is_bare && scene.style == LaneStyle::Highway => Some(scene),
            _ => None,
        };
        let highway = highway.filter(|scene| scene.ending.is_none() && scene.battle.is_none());
        let mut area = buffer.area;
        if let (Some(scene), Some((then, size, drawn))) = (highway, self.whole_highway)
            && (size, drawn) == (area, detail)
            && (0.0..WINGS_SECONDS).contains(&(scene.seconds - then))
        {
            area.cut_bottom(1);
            return highway::draw_road(&mut Sheet::new(buffer, detail), area, scene, view);
        }
        self.draw(view, buffer, detail);
        self.whole_highway = highway.filter(|_| fits(area)).map(|s| (s.seconds, area, detail));
        area
    }

    /// Paints every cell of `buffer`, whatever its size.
    pub fn draw(&mut self, view: &View, buffer: &mut Buffer, detail: Detail) {
        let mut area = buffer.area;
        let sheet = &mut Sheet::new(buffer, detail);
        sheet.anchor = view.anchor;
        self.pictures.clear();
        if !fits(area) {
            return too_small(sheet, area);
        }
        let hints = area.cut_bottom(1);
        let transport = area.cut_bottom(view.transport.is_some().into());
        let aside = self.screen(sheet, view, area);
        match &view.overlay {
            Some(Overlay::Menu(menu)) => menu::dialog(sheet, area, menu),
            Some(Overlay::CountIn { number, age }) => chrome::count_in(sheet, aside, *number, *age),
            Some(Overlay::Panel(_)) | None => {}
        }
        if let Some(shown) = &view.transport {
            chrome::transport(sheet, transport, shown);
        }
        if let Some(notice) = &view.notice {
            chrome::notice(sheet, area, notice);
        }
        chrome::hints(sheet, hints, &view.hints);
        view.hovered.into_iter().for_each(|hovered| sheet.light(hovered));
        self.targets = std::mem::take(&mut sheet.targets);
        self.pictures = std::mem::take(&mut sheet.pictures);
    }

    /// Returns a place where something large would hide no note.
    fn screen(&mut self, sheet: &mut Sheet, view: &View, area: Rect) -> Rect {
        let detail = sheet.detail;

        match &view.screen {
            Screen::Title(menu) => {
                let place = art::title(view, area, sheet.buffer, detail);
                menu::title(sheet, area, place, menu);
            }
            Screen::Songs(select) => {
                backdrop(sheet, area, &select.scenery, view);
                songs::draw(sheet, area, select, view);
            }
            Screen::Profile(profile) => {
                backdrop(sheet, area, HOME_SCENERY, view);
                profile::draw(sheet, area, profile, view);
            }
            Screen::Versus(versus) => {
                if sheet.is_rich() {
                    art::stage(versus.stage, view, area, sheet.buffer, detail);
                } else {
                    sheet.fill(area, NIGHT);
                }
                versus::draw(sheet, area, versus, view);
            }
            Screen::Menu(menu) => {
                backdrop(sheet, area, HOME_SCENERY, view);
                menu::page(sheet, area, menu);
            }
            Screen::Room(shown) => {
                backdrop(sheet, area, "stadium", view);
                room::draw(sheet, area, shown);
            }
            Screen::SideBySide(scenes) => {
                self.still(sheet, area, &scenes[0].scenery, None, view);
                return side_by_side::draw(sheet, area, scenes, view);
            }
            Screen::Results(results) => {
                backdrop(sheet, area, "stadium", view);
                results::draw(sheet, area, results, view);
            }
            Screen::Calibration(calibration) => {
                self.still(sheet, area, HOME_SCENERY, None, view);
                calibration::draw(sheet, area, calibration);
            }
            Screen::Lanes(scene) if let Some(Overlay::Panel(panel)) = &view.overlay => {
                self.still(sheet, area, HOME_SCENERY, None, view);
                set_up::draw(sheet, area, scene, panel, view);
            }
            Screen::Lanes(scene) if scene.style == LaneStyle::Highway => {
                self.still(sheet, area, &scene.scenery, highway::cameo(area, scene, view), view);
                return highway::draw(sheet, area, scene, view);
            }
            Screen::Lanes(scene) => return hud::scene(sheet, area, scene, view),
            Screen::Dialogue(talk) => story::dialogue::draw(sheet, area, talk, view),
            Screen::Street(street) => story::street::draw(sheet, area, street, view),
            Screen::Victory(victory) => story::victory::draw(sheet, area, victory, view),
            Screen::Map(map) => story::map::draw(sheet, area, map, view),
            Screen::Duel(duel) => art::duel(duel, view, area, sheet.buffer, detail),
        }
        Rect { height: area.height * 2 / 3, ..area }
    }

    /// A backdrop that neither moves nor shows the beat. `area` is whole rows from the top.
    fn still(
        &mut self,
        sheet: &mut Sheet,
        area: Rect,
        scenery: &str,
        cameo: Option<highway::Cameo>,
        view: &View,
    ) {
        let detail = Detail { motion: SceneryMotion::Calm, ..sheet.detail };
        let (picture, dim) = match &view.screen {
            Screen::Lanes(scene) => (scene.art.background.clone(), view.look.playfield.dim),
            _ => (None, 0.0),
        };
        let wanted = Still { scenery: scenery.into(), cameo, picture, dim, area, detail };
        self.still.take_if(|(kept, _)| *kept != wanted);
        let (_, kept) = self.still.get_or_insert_with(|| {
            let mut buffer = Buffer::empty(area);
            let sheet = &mut Sheet::new(&mut buffer, detail);
            if let Some(picture) = wanted.picture.as_ref().filter(|_| sheet.is_rich()) {
                song_backdrop::draw(sheet, area, picture, dim);
            } else {
                backdrop(sheet, area, scenery, &View::splash(Look::default()));
                cameo.into_iter().filter(|_| !detail.is_poor()).for_each(|it| it.draw(sheet));
                // Our scenery is drawn dim already.
                let usual = Look::default().playfield.dim;
                if dim > usual {
                    sheet.veil(area, (dim - usual) / (1.0 - usual));
                }
            }
            (wanted, buffer)
        });
        sheet.buffer.content[..kept.content.len()].clone_from_slice(&kept.content);
    }
}

/// With few colours, all that would be left of dim scenery is specks.
fn backdrop(sheet: &mut Sheet, area: Rect, scenery: &str, view: &View) {
    if sheet.is_rich() {
        art::backdrop(scenery, view, area, sheet.buffer, sheet.detail);
    } else {
        sheet.fill(area, NIGHT);
    }
}

pub fn fits(area: Rect) -> bool {
    area.width >= SIZE_MIN.width && area.height >= SIZE_MIN.height
}

fn too_small(sheet: &mut Sheet, area: Rect) {
    sheet.fill(area, NIGHT);
    let (width, height) = (area.width, area.height);
    let advice = format!("It is {width}×{height}, and Downbeat needs 80×24. Ctrl-C quits.");
    let mut lines = area.middle(36, 5);
    sheet.paragraph(&mut lines, "The terminal is too small", bold(GOLD).centred());
    sheet.paragraph(&mut lines, &advice, plain(DUSK).centred());
}
