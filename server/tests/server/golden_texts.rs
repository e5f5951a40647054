//! The server's text files in each format version, field by field.

use std::fs;
use std::path::Path;

use independencia_server::Certificate;
use independencia_server::catalogue::{load_map, load_rules};
use independencia_server::config::Config;
use independencia_server::journal::Vault;
use independencia_server::ops::bans::{Ban, Bans};
use independencia_world::*;

use crate::golden::golden;

fn folder_with(golden_name: &str, name: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(golden(golden_name), folder.path().join(name)).unwrap();
    folder
}

fn tiles(count: i32) -> Distance {
    Distance::tiles(count)
}

#[test]
fn a_map_of_version_1() {
    let map = load_map(&golden("mission-1.map.toml")).unwrap();
    let at = |x, y| Pos::from_tiles([x, y]);
    assert_eq!((&*map.name, map.width(), map.height(), map.water_level_cm), ("Vado", 12, 8, -100));
    let row = |y| [1, 3, 5, 7, 9].map(|x| format!("{:?}", map.ground(Tile::new(x, y)))).join(" ");
    assert_eq!([row(1), row(2)], ["Woods Field Road Cobbles Rock", "Sand Ford Water Bridge Crag"]);
    assert_eq!(map.corners_cm(Tile::new(11, 7)), [81, 82, 91, 92]);
    assert_eq!(map.starts.comuneros, Start { at: at(1.5, 6.5), facing: Angle(64) });
    assert_eq!(map.starts.spanish, Start { at: at(10.5, 5.5), facing: Angle(128) });
    assert_eq!(
        map.towns,
        [Town { name: "Oiba".into(), plaza: at(8., 5.), radius: tiles(2), owner: Some(Side::Spanish) }]
    );
    let house = Prop { kind: "house".into(), at: at(3., 4.), facing: Angle(192), scale_percent: 150, blocks: [2, 1] };
    assert_eq!(map.props, [house]);
    let script = Script {
        source: r#"leaders("jefe", "camp");"#.into(),
        areas: [("camp".into(), Area { at: at(2., 6.), radius: Distance(3 * TILE / 2) })].into(),
        origin: Origin { file: "vado.map.toml".into(), first_line: 7 },
    };
    let (title, briefing, cast) = ("title".into(), "briefing".into(), [("jefe".into(), "manuela".into())].into());
    assert_eq!(map.mission, Some(Mission { side: Side::Comuneros, title, briefing, cast, script }));
    assert_eq!(["title", "briefing"].map(|key| map.text("es", key)), ["El vado", "Tomen Oiba."]);
}

#[test]
fn rules_of_version_1() {
    let rules = load_rules(Some(&golden("rules-1.toml"))).unwrap();
    let (Rules { land, battle, conquest, .. }, [fusil, jefe, peon]) = (&rules, [0, 1, 2].map(Kind));
    let combat = (rules.least_damage_percent, rules.damage_spread_percent, rules.chase, rules.help_radius);
    assert_eq!(combat, (30, 15, tiles(9), tiles(5)));
    let slopes = [land.steepest_rise_cm, land.high_ground_step_cm, land.high_ground_most_tiles, land.woods_sight_tiles];
    assert_eq!((slopes, [Ground::Road, Ground::Ford].map(|ground| land.cost(ground))), ([170, 150, 2, 3], [8, 25]));
    let expected = BattleRules {
        army_size: 20,
        leaders: PerSide { comuneros: jefe, spanish: fusil },
        captains: PerSide { comuneros: peon, spanish: fusil },
        deploy_ticks: 20,
        shares: PerSide { comuneros: vec![(peon, 60)], spanish: vec![(fusil, 70)] },
        resolve: 180,
        capture_ticks: 40,
    };
    assert_eq!(*battle, expected);
    let expected = ConquestRules {
        start_reales: 1,
        army_cap: 2,
        army_cap_per_town: 3,
        countryside_towns: 4,
        resolve: 5,
        drain_per_minute: 6,
        landless_drain_per_minute: 7,
        late_drain_per_minute: 8,
        leader_fall_resolve: 9,
        heal_per_second: 10,
        town_margin: tiles(11),
        late_after_ticks: 240,
        leader_return_ticks: 260,
        start_units: PerSide { comuneros: vec![(peon, 14)], spanish: vec![(fusil, 15)] },
        crown: CrownRules {
            tax_per_minute: 92,
            tax_holds_ticks: 100,
            unrest_rise_per_minute: 30,
            unrest_fade_per_minute: 12,
            chest_percent: 50,
            chest_most: 300,
        },
        rebels: RebelRules {
            income_per_minute: 45,
            volunteer: peon,
            volunteer_ticks: 240,
            unrest_volunteer_ticks: 180,
        },
    };
    assert_eq!(*conquest, expected);
    let StructureRules { side, hp, armour, size, price, sight_tiles, is_in_town, ref trains, .. } = rules.structures[0];
    assert_eq!((side, hp, armour, size, sight_tiles, is_in_town), (Some(Side::Spanish), 90, 1, 2, 5, true));
    assert_eq!((price, &trains[..]), (Price { reales: 4, ticks: 20 }, &[fusil][..]));
    let ResearchRules { side, price, requires, attack_percent, armour, .. } = rules.research[0];
    assert_eq!(
        (side, price.ticks, requires, attack_percent, armour),
        (Some(Side::Comuneros), 60, Some(ResearchId(1)), 8, 2)
    );

    let UnitRules { side, hp, armour, speed, sight_tiles, army_cap_tenths, price, weapon, .. } = *rules.unit(fusil);
    assert_eq!((side, hp, armour, speed, sight_tiles, army_cap_tenths), (Side::Spanish, 55, 3, Distance(128), 6, 21));
    let missile = Some(Missile { speed: tiles(1), arcs: true, min_range: tiles(1), close_attack: Some(2) });
    assert_eq!(weapon, Some(Weapon { attack: 7, cooldown_ticks: 30, range: tiles(4), missile }));
    assert_eq!((price, rules.unit(jefe).made_from), (Some(Price { reales: 9, ticks: 80 }), Some(peon)));
    let Ability { research, effect, radius, attack_bonus_percent, duration_ticks, cooldown_ticks, .. } =
        rules.unit(jefe).ability.clone().unwrap();
    assert_eq!((research, effect, radius), (Some(ResearchId(0)), Effect::Inspire, tiles(4)));
    assert_eq!((attack_bonus_percent, duration_ticks, cooldown_ticks, rules.unit(peon).builds), (50, 100, 180, true));
    assert_eq!(rules.ids().collect::<Vec<_>>(), ["fusil", "jefe", "peon", "grito", "torre", "filo", "yunque"]);
    assert_eq!(
        ["name-fusil", "about-fusil"].map(|key| rules.text("en", key)),
        [Some("Fusilero"), Some("Dispara de lejos.")]
    );
}

#[test]
fn a_config_of_version_1() {
    let config = Config::load(&golden("config-1.toml")).unwrap();
    let addresses = [config.listen.to_string(), config.metrics_listen.to_string()];
    assert_eq!((addresses, &*config.name), (["127.0.0.1:4000", "127.0.0.1:4002"].map(String::from), "El Socorro"));
    assert_eq!(config.public_address.unwrap().host_and_port(), "play.example.org:4001");
    assert_eq!(config.password.unwrap().as_bytes(), b"a few plain words");
    assert!(config.lan && config.metrics && config.agones && format!("{:?}", config.log_format) == "Json");
    let paths = [config.password_file, config.content, config.maps.first().cloned(), config.rules, config.certificate];
    let names = ["password.txt", "content", "mission-1.map.toml", "rules-1.toml", "certificate.pem"];
    assert_eq!(paths, names.map(|name| Some(golden(name))));
    assert_eq!((config.spectator_delay_seconds, config.pauses_per_seat, config.max_pause_seconds), (11, 12, 13));
    assert_eq!([config.max_connections, config.max_connections_per_address, config.max_handshakes], [14, 15, 16]);
    assert_eq!([config.max_matches, config.max_matches_per_address, config.max_matches_per_player], [17, 18, 19]);
    assert_eq!((config.max_spectators, config.max_army_size, config.max_units), (20, 21, 122));
    assert_eq!([config.orders_per_second, config.chat_lines_per_minute], [23, 24]);
    assert_eq!([config.max_save_megabytes, config.max_replay_megabytes, config.max_incident_megabytes], [25, 26, 27]);
}

#[test]
fn bans_of_version_1() {
    let bans = Bans::open(folder_with("bans-1.toml", "bans.toml").path()).unwrap();
    let (identity, address) = (Some("0a1b".into()), "2001:db8:1:2::7".parse().ok());
    let expected = Ban { number: 4, name: "Muñoz".into(), identity, address, until: Some(4_102_444_800) };
    assert_eq!(bans.in_force(0).collect::<Vec<_>>(), [&expected]);
}

#[test]
fn a_reset_key_of_version_1_and_a_certificate() {
    let data = folder_with("reset-key-1.toml", "server-reset-key.toml");
    let key = toml::to_string(&Vault::open(data.path(), 0).unwrap().reset_key).unwrap();
    assert_eq!(format!("version = 1\n{key}"), fs::read_to_string(golden("reset-key-1.toml")).unwrap());
    let data = folder_with("certificate.pem", "server-certificate.pem");
    let fingerprint = Certificate::load_or_make(data.path()).unwrap().fingerprint;
    assert_eq!(fingerprint.to_string(), "34840d877d810f2aecbf062e36bea32970b54a4cda326d337bd4b2890aa7d34b");
}

#[test]
fn a_newer_file_is_refused_by_name_and_left_untouched() {
    type Open = fn(&Path) -> Option<anyhow::Error>;
    let formats: [(&str, Open); _] = [
        ("new.map.toml", |path| load_map(path).err()),
        ("rules.toml", |path| load_rules(Some(path)).err()),
        ("server.toml", |path| Config::load(path).err()),
        ("bans.toml", |path| Bans::open(path.parent()?).err()),
        ("server-reset-key.toml", |path| Vault::open(path.parent()?, 0).err()),
    ];
    let (data, text) = (tempfile::tempdir().unwrap(), "horses = 3\nversion = 99\n");
    for (name, open) in formats {
        let path = data.path().join(name);
        fs::write(&path, text).unwrap();
        let error = format!("{:#}", open(&path).unwrap());
        assert!(error.contains(&format!("{name}: it has format version 99")), "{error}");
        assert_eq!(fs::read_to_string(path).unwrap(), text);
    }
}
