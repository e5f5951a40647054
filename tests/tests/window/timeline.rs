//! The timeline, on a replay and on a running match.

use super::*;

/// Along the timeline.
const TRACK_Y: u32 = 667;

impl Window {
    /// Returns the tick that was on the screen when the timeline came to be in this state.
    fn work_timeline(&self, script: &str, state: &str) -> u32 {
        let known = self.game.stderr().len();
        self.screen.xdotool(script);
        let line = self.logged_after(known, &format!("timeline {state}"));
        line.rsplit_once("tick=").unwrap().1.parse().unwrap()
    }
}

#[test]
fn a_replay_and_a_live_match_are_paused_sought_and_hurried() {
    let screen = Screen::new();
    let file = screen.data.path().join("a.replay");
    let simulate = "simulate --mode battle --army-size 20 --json --record".split(' ');
    let last = run(binary("independencia-server").args(simulate).arg(&file)).json()["ticks"].as_u64().unwrap() as u32;
    let window = Window::on(screen.game("replay --quality low").arg(&file), screen);
    let (paused, sought) = ("paused=true speed=1.0 live=false", "paused=true speed=1.0 live=false jumped=true");
    let first = window.work_timeline("key space", paused);
    assert_eq!(window.work_timeline("key x", sought), first + 200);
    assert_eq!(window.work_timeline("key z", sought), first);
    let middle = window.work_timeline(&format!("mousemove 754 {TRACK_Y} click 1"), sought);
    assert!(middle.abs_diff(last / 2) < last / 20, "{middle} of {last}");
    assert_eq!(window.work_timeline("key BackSpace", sought), 0);
    window.work_timeline("key equal key equal", "paused=true speed=4.0");
    // Of frames that are not paused, the first always moves on.
    assert!(window.work_timeline("key space", "paused=false speed=4.0") > 0);
    drop(window);

    // The spectator comes late, so the start has to be fetched from the server.
    let server = Server::start(&[]);
    let mut bot = Bot::start(server.address, "--match m --create puente-real --side comuneros --against easy");
    bot.send(json!({"type": "pace", "speed": 400}));
    bot.until(|view| view["tick"].as_u64() > Some(450));
    bot.send(json!({"type": "pace", "speed": 100}));
    let window = Window::playing(&format!("spectate {} --match m --quality low", server.address));
    let left_at = window.work_timeline("key space", paused);
    assert!(left_at > 450, "{left_at}");
    assert_eq!(window.work_timeline("key BackSpace", sought), 0);
    assert_eq!(window.work_timeline("key x", sought), 200);
    assert!(window.work_timeline("key End", "paused=false speed=1.0 live=true") >= left_at);
}
