//! A test script as the ROM plays it: fixed-size orders appended to the cartridge.
//!
//! The ROM obeys them in turn and answers in its log; the host does all the judging.

use updraft_pack::Damaged;

/// The size of one encoded order.
pub const ORDER_BYTES: usize = 8;

/// One thing for the ROM to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Steps the game with this in place of the player's controller.
    Hold {
        /// The controller's four bytes, as on the wire.
        pad: [u8; 4],
        /// Game steps, 60 to the second.
        steps: u16,
    },
    /// Steps the game as if the player's controller were unplugged.
    Unplugged {
        /// Game steps.
        steps: u16,
    },
    /// From here on, has another controller read like this, or be unplugged. It takes no step.
    Guest {
        /// The index of its port, from 1 to 3.
        port: u8,
        /// Its four bytes.
        pad: Option<[u8; 4]>,
    },
    /// Begins a task or a cannon level at once.
    Start {
        /// Its index in the pack's directory.
        entry: u16,
        /// The pilot's number.
        pilot: u8,
    },
    /// Opens its briefing instead.
    Brief {
        /// Its index in the pack's directory.
        entry: u16,
    },
    /// Puts a free camera at this point, in metres, for the next [`Order::CameraTo`].
    CameraFrom([i16; 3]),
    /// From here on, shows the view from there to this point, with no overlay.
    CameraTo([i16; 3]),
    /// Goes back to the game's own camera.
    CameraOff,
    /// Steps as fast as the CPU can, without drawing or talking to the controllers.
    FastForward,
    /// Steps in time with the video and draws every frame, as the ROM does at first.
    RealTime,
    /// Logs the state.
    Report,
    /// Draws the present state and logs the framebuffer.
    Picture,
    /// Draws the present state, logs `@still` once it is on screen, and leaves it there
    /// long enough for the host to photograph the window.
    Still,
    /// From here on, reads the motor's state back from the pak every frame, for the reports.
    WatchMotor,
    /// Hands over to the real controllers for good, and logs the state every few frames.
    Live,
    /// Panics.
    Panic,
    /// Raises a CPU exception.
    Exception,
    /// Loops for ever, in the middle of a frame.
    EndlessLoop,
    /// Acts as if Reset had been pressed.
    Reset,
    /// Overflows the stack, and plays on until that is noticed.
    Overflow,
    /// Makes a device hang, and plays on until that is noticed.
    Hang(Device),
    /// Has the FPU refuse one operation, and plays on.
    FloatTrap,
    /// Draws one frame whose list runs out of room, and plays on.
    FullList,
    /// Like [`Order::RealTime`], with the detail pinned at the default and a
    /// [`Timing`](crate::record::Timing) sent for every frame.
    MeasureTiming,
    /// From here on, sends the picture on screen after every frame.
    MeasurePictures,
    /// Dumps the registers and RAM as the next frame in real time begins its work.
    MeasureState,
    /// From here on, dumps each buffer of sound once the hardware has played it.
    RecordSamples,
    /// Moves the tune on to just before its loop point.
    SkipToLoop,
    /// Shows black from here on, though frames are still drawn. It saves ares a seventh of its time.
    HidePicture,
    /// From here on, folds long lines of the log, which mupen64plus would cut short.
    FoldLog,
    /// Like [`Order::FastForward`], but draws some steps and sends their RDP commands. Back in
    /// real time, it goes on sending those of some frames.
    MeasureCommands {
        /// One step in this many is drawn.
        every: u16,
    },
    /// From here on, keeps the detail at this level, whatever frames take.
    PinDetail {
        /// From 0 to 4.
        level: u8,
    },
    /// From here on, holds back each picture as an RDP would that took this long over a frame that
    /// fills the budget, and less in proportion over a lighter one. 0 ends that.
    InjectRdp {
        /// The time.
        microseconds: u16,
    },
}

/// What [`Order::Hang`] can stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    /// The vector processor.
    Rsp,
    /// The rasteriser.
    Rdp,
    /// The vertical interrupt.
    Video,
    /// The bus to the controllers.
    Serial,
    /// The bus to the ROM.
    Cartridge,
}

impl Order {
    /// The orders without arguments, whose codes follow those of the ones with them.
    const PLAIN: [Self; 27] = [
        Self::CameraOff,
        Self::FastForward,
        Self::RealTime,
        Self::Report,
        Self::Picture,
        Self::Still,
        Self::WatchMotor,
        Self::Live,
        Self::Panic,
        Self::Exception,
        Self::Reset,
        Self::MeasureTiming,
        Self::MeasurePictures,
        Self::RecordSamples,
        Self::SkipToLoop,
        Self::HidePicture,
        Self::Overflow,
        Self::Hang(Device::Rsp),
        Self::Hang(Device::Rdp),
        Self::Hang(Device::Video),
        Self::Hang(Device::Serial),
        Self::Hang(Device::Cartridge),
        Self::FloatTrap,
        Self::FullList,
        Self::FoldLog,
        Self::EndlessLoop,
        Self::MeasureState,
    ];

    const FIRST_PLAIN_CODE: u8 = 11;

    /// The order's bytes: a code, a zero, and then a number and the pad, or a point.
    pub fn encode(self) -> [u8; ORDER_BYTES] {
        let point = |code, [east, north, up]: [i16; 3]| {
            let ([a, b], [c, d]) = (north.to_be_bytes(), up.to_be_bytes());
            (code, east.cast_unsigned(), [a, b, c, d])
        };
        let (code, steps, [a, b, c, d]) = match self {
            Self::Hold { pad, steps } => (0, steps, pad),
            Self::Unplugged { steps } => (1, steps, [0; 4]),
            Self::MeasureCommands { every } => (2, every, [0; 4]),
            Self::InjectRdp { microseconds } => (3, microseconds, [0; 4]),
            Self::Start { entry, pilot } => (4, entry, [pilot, 0, 0, 0]),
            Self::Brief { entry } => (5, entry, [0; 4]),
            Self::CameraFrom(point_m) => point(6, point_m),
            Self::CameraTo(point_m) => point(7, point_m),
            Self::PinDetail { level } => (8, 0, [level, 0, 0, 0]),
            Self::Guest { port, pad: Some(pad) } => (9, port.into(), pad),
            Self::Guest { port, pad: None } => (10, port.into(), [0; 4]),
            plain => {
                let earlier = Self::PLAIN.iter().take_while(|&&order| order != plain);
                (earlier.fold(Self::FIRST_PLAIN_CODE, |code, _| code + 1), 0, [0; 4])
            }
        };
        let [high, low] = steps.to_be_bytes();
        [code, 0, high, low, a, b, c, d]
    }

    /// The inverse of [`Order::encode`].
    pub fn decode([code, _, high, low, pad @ ..]: [u8; ORDER_BYTES]) -> Result<Self, Damaged> {
        let steps = u16::from_be_bytes([high, low]);
        let point_m = [[high, low], [pad[0], pad[1]], [pad[2], pad[3]]].map(i16::from_be_bytes);
        match code {
            0 => Ok(Self::Hold { pad, steps }),
            1 => Ok(Self::Unplugged { steps }),
            2 => Ok(Self::MeasureCommands { every: steps }),
            3 => Ok(Self::InjectRdp { microseconds: steps }),
            4 => Ok(Self::Start { entry: steps, pilot: pad[0] }),
            5 => Ok(Self::Brief { entry: steps }),
            6 => Ok(Self::CameraFrom(point_m)),
            7 => Ok(Self::CameraTo(point_m)),
            8 => Ok(Self::PinDetail { level: pad[0] }),
            9 | 10 => Ok(Self::Guest { port: low % 4, pad: (code == 9).then_some(pad) }),
            _ => Self::PLAIN
                .get(usize::from(code - Self::FIRST_PLAIN_CODE))
                .copied()
                .ok_or(Damaged("script")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_order_survives_encoding() {
        let timed = [Order::Hold { pad: [1, 2, 3, 4], steps: 600 }, Order::Unplugged { steps: 7 }];
        let others = [Order::MeasureCommands { every: 9 }, Order::InjectRdp { microseconds: 300 }];
        for order in timed
            .into_iter()
            .chain(others)
            .chain([
                Order::Start { entry: 300, pilot: 5 },
                Order::Brief { entry: 301 },
                Order::PinDetail { level: 3 },
                Order::Guest { port: 3, pad: Some([5, 6, 7, 8]) },
                Order::Guest { port: 1, pad: None },
            ])
            .chain([Order::CameraFrom([-1, 300, -2560]), Order::CameraTo([9, -8, 7])])
            .chain(Order::PLAIN)
        {
            assert_eq!(Order::decode(order.encode()), Ok(order));
        }
    }

    #[test]
    fn an_unknown_code_is_refused() {
        assert!(Order::decode([0xFF; ORDER_BYTES]).is_err());
    }
}
