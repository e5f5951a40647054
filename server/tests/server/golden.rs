//! Files that a real server wrote, in each format version. Every later release must go on from them.

use independencia_protocol::{Role, SaveId};
use independencia_server::journal::Journal;
use independencia_server::play::SIMULATION_VERSION;
use independencia_server::saves::Loaded;
use independencia_server::saves::file::Opened;
use independencia_world::Audience;

use crate::club::*;

#[test]
fn a_save_of_version_1_loads_and_plays_on() {
    let mut save = Opened::read(&include_bytes!("../golden/1.save")[..]).unwrap();
    let mut play = save.read_match().unwrap();
    assert_eq!((&*save.header.summary.name, save.header.summary.tick), ("golden", 203));
    (0..100).for_each(|_| drop(play.tick(&[])));
    assert_eq!(play.replica(Audience::Spectators).unwrap().view().tick, 283);
    assert_eq!(load(Loaded { id: SaveId(0), header: save.header, play }).room.summary().map, "barichara");
}

#[test]
fn a_journal_of_version_1_is_resumed() {
    let journal = Journal::read(&include_bytes!("../golden/1.journal")[..]).unwrap();
    let rerun = journal.rerun().unwrap();
    if journal.preface.simulation == SIMULATION_VERSION {
        let sim = rerun.play.game().sim();
        let found = (sim.tick(), rerun.orders, sim.hash(), &rerun.shortfall);
        assert_eq!(found, (258, 13, 0xe3a1_2eb5_a404_11d4, &None), "if play has changed, raise SIMULATION_VERSION");
    }
    let mut club = resume(rerun);
    club.join(1, Role::Spectator).unwrap();
    club.run(300);
    assert!(club.view(1).unwrap().tick > 50 && club.room.holders().len() == 2);
}
