//! What the game survives but must never do: float traps, and frames that run out of room.

use updraft_formats::script::Order;
use updraft_runner::State;

/// How many of each a script provokes. Any more fail its run.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mishaps {
    float_traps: usize,
    overflows: usize,
}

impl Mishaps {
    /// Those that these orders ask for.
    pub fn provoked_by(orders: &[Order]) -> Self {
        let count = |wanted| orders.iter().filter(|&&order| order == wanted).count();
        Self { float_traps: count(Order::FloatTrap), overflows: count(Order::FullList) }
    }

    /// Says why a report fails the run, if it counts more than these.
    pub fn check(self, state: &State) -> Result<(), String> {
        let excess = |key, provoked| {
            state.get(key).and_then(|count| count.parse::<usize>().ok()).filter(|&it| it > provoked)
        };
        if let Some(count) = excess("float_traps", self.float_traps) {
            let address = state.get("float_trap_at").unwrap_or_default();
            return Err(format!(
                "the FPU refused a NaN or a denormal: float_traps is {count}, the last at {address}"
            ));
        }
        match excess("overflows", self.overflows) {
            Some(count) => Err(format!("a frame ran out of room to draw: overflows is {count}")),
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_provocation_excuses_one_of_its_own_kind() {
        let mishaps = Mishaps::provoked_by(&[Order::Report, Order::FloatTrap]);
        let check = |pairs| mishaps.check(&State::new(pairs));
        assert_eq!(check("float_traps=1 overflows=0"), Ok(()));
        assert!(check("float_traps=2 float_trap_at=0x80").unwrap_err().ends_with("at 0x80"));
        assert!(check("float_traps=0 overflows=1").unwrap_err().contains("overflows is 1"));
    }
}
