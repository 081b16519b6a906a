//! Keys that are well formed, but make no sense together.

use miette::Result;
use toml::Spanned;
use updraft_craft::{Drive, Spec};
use updraft_formats::task::{Class, Task};

use super::crafts::Crafts;
use super::file::File;
use crate::source::Source;

/// A key that the flight would ignore is more likely a mistake than not.
pub fn check(source: &Source, file: &File, crafts: &Crafts, task: &Task) -> Result<()> {
    let spec = crafts.last();
    let any = |has: fn(&Drive) -> bool| crafts.all().any(|kind| has(&Spec::of(kind).drive));
    let (has_fuel, has_ceiling) = (any(Drive::has_fuel), any(|it| it.has_fuel() && !it.hovers()));
    let no_engine = &*format!("{} has no engine", spec.noun);
    let no_legs = &*format!("{} cannot hover or perch, as this needs", spec.noun);
    let no_ceiling = &*format!("{}'s thrust only fades at its ceiling", spec.noun);
    let raised = file.pad.iter().map(Spanned::get_ref).find_map(|pad| {
        pad.height_m.as_ref().map(Spanned::span).or(pad.on.as_ref().map(Spanned::span))
    });
    let for_legs = (file.perch.first().map(Spanned::span))
        .or(file.splitter.first().map(Spanned::span))
        .or(file.ball.as_ref().map(Spanned::span))
        .or(raised);
    let rings = || file.ring.iter().map(Spanned::get_ref);
    let change = rings().find_map(|ring| ring.craft.as_ref()).map(Spanned::span);
    let has_links = rings().any(|ring| ring.opens.is_some() || ring.branches.is_some());
    let is_goal = |ring: &&super::file::Ring| {
        ring.kind.as_ref().is_some_and(|it| it.get_ref().eq_ignore_ascii_case("goal"))
    };
    let goal = rings().find(is_goal);
    let formations = file.formations.as_ref().map(Spanned::span);
    let falls = matches!(Spec::of(crafts.first).drive, Drive::Falling);
    let races = spec.gear.rebounds() && task.is_scored();
    let [giant, wildfire, rescue, delivery, rival] = [
        file.giant.as_ref().map(Spanned::span),
        file.wildfire.as_ref().map(Spanned::span),
        file.rescue.as_ref().map(Spanned::span),
        file.delivery.first().map(Spanned::span),
        file.rival.as_ref().map(Spanned::span),
    ];
    let cargo = wildfire.clone().or(delivery.clone());
    let adventure = [&giant, &cargo, &rescue, &rival].into_iter().find_map(Clone::clone);
    let has_board = file.target.iter().any(|it| {
        it.get_ref().kind.as_ref().is_none_or(|it| !it.get_ref().eq_ignore_ascii_case("balloon"))
    });
    let cases = [
        (
            !task.is_scored() || change.is_some(),
            adventure.clone(),
            "this is not for free flight, or for a relay",
        ),
        (
            !spec.tool.shoots() && !spec.drive.hovers(),
            giant.clone(),
            "the giant is fought by gyrocopter or by belt",
        ),
        (!spec.tool.shoots(), cargo.clone().or(rival), "this is flown by gyrocopter"),
        (!spec.drive.hovers(), rescue, "only the belt can hover to lift a climber"),
        (wildfire.is_some(), delivery, "the craft carries water or parcels, and not both"),
        (
            giant.is_some() || has_board,
            cargo,
            "Z drops this, so there are no missiles for a giant or a board",
        ),
        (!spec.gear.perches(), for_legs.clone(), no_legs),
        (has_fuel && !has_ceiling, file.ceiling.as_ref().map(Spanned::span), no_ceiling),
        (
            !task.is_scored(),
            for_legs,
            "free flight is flown in any craft, and not all could use this",
        ),
        (!has_fuel, file.fuel.as_ref().map(Spanned::span), no_engine),
        (!has_fuel, file.ceiling.as_ref().map(Spanned::span), no_engine),
        (!has_fuel, file.fuel_zone.first().map(Spanned::span), no_engine),
        (
            !spec.tool.takes_photos(),
            file.photo.first().map(Spanned::span),
            "only the glider and the wings have a camera",
        ),
        (!falls, formations.clone(), "only a task that starts with the skydiver has formations"),
        (!task.is_scored(), formations, "free flight has no formations"),
        (
            !task.is_scored(),
            change.clone(),
            "free flight is flown in the craft that the player chooses",
        ),
        (
            task.rings_in_any_order || has_links,
            change,
            "a relay's rings are flown as listed, with no `ring_order`, `opens` or `branches`",
        ),
        (
            true,
            goal.and_then(|ring| ring.craft.as_ref()).map(Spanned::span),
            "the goal ends the flight, so no craft can take over there",
        ),
        (
            !matches!(task.class, Class::Extra | Class::Relay | Class::Adventure | Class::None),
            file.silvers.as_ref().map(Spanned::span),
            "`silvers` needs `class = \"extra\"`, `\"relay\"` or `\"adventure\"`",
        ),
        (
            races && task.lands_on_runway && goal.is_none(),
            Some(file.landing.as_ref().or(file.craft.as_ref()).map_or(0..0, Spanned::span)),
            "boots race to a [[pad]] or a goal ring, and not to the runway",
        ),
        (
            !task.is_scored(),
            file.time_limit_s.as_ref().map(Spanned::span),
            "free flight has no time limit",
        ),
        (
            task.ends_when_done && (adventure.is_none() || goal.is_some()),
            file.landing.as_ref().map(Spanned::span),
            "only an adventure with no goal ring can do without a landing",
        ),
        (
            file.pad.is_empty() && !task.ends_when_done,
            file.landing.as_ref().map(Spanned::span),
            "`landing` needs a [[pad]]: without one, a flight lands on the runway",
        ),
        (
            !task.rings_in_any_order,
            file.ring_quota.as_ref().map(Spanned::span),
            "`ring_quota` needs `ring_order = \"any\"`",
        ),
    ];
    let mistake = cases.into_iter().find_map(|(applies, span, why)| {
        span.filter(|_| applies).map(|span| source.error(span, why))
    });
    mistake.map_or(Ok(()), Err)
}
