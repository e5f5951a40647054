//! A small trial of clients that misbehave.
#![cfg(target_os = "linux")]

use independencia_tests::{binary, run};

#[test]
fn honest_players_play_on_among_rogues_who_are_each_refused() {
    let report = run(binary("trial").args(["abuse", "--each", "2", "--seconds", "3"])).json();
    assert_eq!((&report["under_abuse"]["ticks"], &report["honest_players"]), (&60.into(), &6.into()));
    assert!(report["honest_orders"].as_u64() > Some(0) && report["honest_orders_refused"] == 0, "{report}");
    for (vice, answer) in
        [("FloodsOrders", "TooFast"), ("Impersonates", "AlreadyStarted"), ("NeverReads", "NotReading")]
    {
        assert!(report["answers"][vice][answer].as_u64() > Some(0), "{report}");
    }
}
