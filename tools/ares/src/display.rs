//! A private X display: its server, its keyboard and its picture.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::process::Command;

use miette::{IntoDiagnostic, Result, WrapErr, ensure};
use x11rb::connection::Connection;
use x11rb::errors::{ReplyError, ReplyOrIdError};
use x11rb::protocol::Event;
use x11rb::protocol::damage::{ConnectionExt as _, ReportLevel};
use x11rb::protocol::xproto::{
    ClientMessageEvent, ConnectionExt, EventMask, ImageFormat, KEY_PRESS_EVENT, KEY_RELEASE_EVENT,
    MOTION_NOTIFY_EVENT, MapState, Window,
};
use x11rb::protocol::xtest::ConnectionExt as _;
use x11rb::rust_connection::RustConnection;

use crate::Picture;
use crate::child::Owned;

/// Room for ares's window and its menus. The pointer starts in the middle, over the window,
/// which therefore has the keyboard.
const SCREEN: &str = "1024x768x24";
/// Toolkits keep tiny helper windows beside the real one.
const SMALLEST_WINDOW: u16 = 100;

/// A running Xvfb, and a connection to it.
pub struct Display {
    connection: RustConnection,
    root: Window,
    name: String,
    pictures: u64,
    _server: Owned,
}

impl Display {
    /// Starts a server on the first free display number, with no network listener.
    pub fn start(scratch: &Path) -> Result<Self> {
        let log = scratch.join("xvfb.log");
        let (numbers, writer) = io::pipe().into_diagnostic()?;
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", SCREEN]);
        let server = Owned::spawn(&xvfb, writer, File::create(&log).into_diagnostic()?)?;
        let mut number = String::new();
        BufReader::new(numbers).read_line(&mut number).into_diagnostic()?;
        ensure!(
            !number.is_empty(),
            "Xvfb did not start:\n{}",
            fs::read_to_string(log).unwrap_or_default()
        );
        let name = format!(":{}", number.trim());
        let (connection, screen) =
            x11rb::connect(Some(&name)).into_diagnostic().wrap_err("cannot reach Xvfb")?;
        let root = connection.setup().roots[screen].root;
        Ok(Self { connection, root, name, pictures: 0, _server: server })
    }

    /// The value for `DISPLAY`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Has the server tell of all drawing from here on, for [`Display::pictures`].
    pub fn count_pictures(&self) -> Result<(), ReplyOrIdError> {
        self.connection.damage_query_version(1, 1)?.reply()?;
        let watch = self.connection.generate_id()?;
        Ok(self.connection.damage_create(watch, self.root, ReportLevel::RAW_RECTANGLES)?.check()?)
    }

    /// How many times something as large as the game has been drawn.
    pub fn pictures(&mut self) -> u64 {
        while let Ok(Some(event)) = self.connection.poll_for_event() {
            if let Event::DamageNotify(drawn) = event {
                self.pictures += u64::from(drawn.area.height >= SMALLEST_WINDOW);
            }
        }
        self.pictures
    }

    /// The application's window, once it shows.
    pub fn window(&self) -> Option<Window> {
        self.large_child(self.root)
    }

    /// What each menu that is open over `window` shows.
    pub fn menus(&self, window: Window) -> Vec<Picture> {
        let others = self.large_children(self.root, 2).into_iter().filter(|&other| other != window);
        others.filter_map(|menu| self.photograph(menu).ok()).collect()
    }

    /// Puts the pointer in the corner of the picture, where no menu will open under it.
    pub fn park_pointer(&self, window: Window) -> Result<(), ReplyError> {
        let area = self.connection.get_geometry(window)?.reply()?;
        let x = area.x.saturating_add_unsigned(area.width - 2);
        let y = area.y.saturating_add_unsigned(area.height - 2);
        self.connection.xtest_fake_input(MOTION_NOTIFY_EVENT, 0, 0, self.root, x, y, 0)?.check()
    }

    /// Presses or releases the key that gives `keysym`.
    pub fn set_key(&self, keysym: u32, down: bool) -> Result<(), ReplyError> {
        let (first, last) =
            (self.connection.setup().min_keycode, self.connection.setup().max_keycode);
        let map = self.connection.get_keyboard_mapping(first, last - first + 1)?.reply()?;
        let mut keys = (first..=last).zip(map.keysyms.chunks(map.keysyms_per_keycode.into()));
        // The server refuses keycode 0, which makes a missing key an error.
        let keycode = keys.find(|(_, keysyms)| keysyms[0] == keysym).map_or(0, |(code, _)| code);
        let event = if down { KEY_PRESS_EVENT } else { KEY_RELEASE_EVENT };
        self.connection.xtest_fake_input(event, keycode, 0, self.root, 0, 0, 0)?.check()
    }

    /// What the innermost part of `window` shows: the game, without the menu bar.
    pub fn photograph(&self, mut window: Window) -> Result<Picture, ReplyError> {
        while let Some(child) = self.large_child(window) {
            window = child;
        }
        let size = self.connection.get_geometry(window)?.reply()?;
        let (width, height) = (size.width, size.height);
        let image =
            self.connection.get_image(ImageFormat::Z_PIXMAP, window, 0, 0, width, height, !0)?;
        let words = image.reply()?.data;
        let pixels = words.as_chunks().0.iter().map(|&[blue, green, red, _]| [red, green, blue]);
        Ok(Picture::new(width.into(), pixels.collect()))
    }

    /// Asks `window` to close, as a window manager would.
    pub fn close(&self, window: Window) -> Result<(), ReplyError> {
        let atom = |name: &[u8]| {
            Ok::<_, ReplyError>(self.connection.intern_atom(false, name)?.reply()?.atom)
        };
        let request = [atom(b"WM_DELETE_WINDOW")?, 0, 0, 0, 0];
        let event = ClientMessageEvent::new(32, window, atom(b"WM_PROTOCOLS")?, request);
        self.connection.send_event(false, window, EventMask::NO_EVENT, event)?.check()
    }

    fn large_child(&self, parent: Window) -> Option<Window> {
        self.large_children(parent, SMALLEST_WINDOW).first().copied()
    }

    /// A window can vanish between two requests, so an error just means that it does not show.
    fn large_children(&self, parent: Window, smallest: u16) -> Vec<Window> {
        let children = || Some(self.connection.query_tree(parent).ok()?.reply().ok()?.children);
        let shows = |window| {
            let state = self.connection.get_window_attributes(window).ok()?.reply().ok()?.map_state;
            let size = self.connection.get_geometry(window).ok()?.reply().ok()?;
            (state == MapState::VIEWABLE && size.width.min(size.height) >= smallest)
                .then_some(window)
        };
        children().into_iter().flatten().filter_map(shows).collect()
    }
}
