//! Why something was refused or failed, in the player's language.

use independencia_link::LinkError;
use independencia_protocol::limits::{MAX_CHAT_CHARS, MAX_NAME_CHARS, MAX_PASSWORD_CHARS};
use independencia_protocol::{AddressError, BadSave, Bulletin, Dismissal, Refusal, SaveFault};
use independencia_world::{
    BattleRules, MAX_QUEUED_PRODUCTS, MAX_QUEUED_TASKS, MAX_STRUCTURES, OrderRefusal, SEATS_PER_SIDE,
};

use super::Text;

impl Text {
    pub fn refusal(&self, refusal: &Refusal) -> String {
        let at_most = |key, most: usize| self.with(key, &[("most", most.into())]);
        let key = match refusal {
            Refusal::Order(OrderRefusal::NoUnits) => "refused-no-units",
            Refusal::Order(OrderRefusal::OutsideMap) => "refused-outside-map",
            Refusal::Order(OrderRefusal::TargetNotInSight) => "refused-not-in-sight",
            Refusal::Order(OrderRefusal::TargetIsFriend) => "refused-target-is-friend",
            Refusal::Order(OrderRefusal::TargetIsEnemy) => "refused-target-is-enemy",
            Refusal::Order(OrderRefusal::GuardsItself) => "refused-guards-itself",
            Refusal::Order(OrderRefusal::Unarmed) => "refused-unarmed",
            Refusal::Order(OrderRefusal::NoAbility) => "refused-no-ability",
            Refusal::Order(OrderRefusal::AbilityNotReady) => "refused-ability-not-ready",
            Refusal::Order(OrderRefusal::QueueFull) => return at_most("refused-queue-full", MAX_QUEUED_TASKS),
            Refusal::Order(OrderRefusal::AbilityNotResearched) => "refused-ability-not-researched",
            Refusal::Order(OrderRefusal::NothingToFireAt) => "refused-nothing-to-fire-at",
            Refusal::Order(OrderRefusal::NotInThisMode) => "refused-not-in-this-mode",
            Refusal::Order(OrderRefusal::NoBuilders) => "refused-no-builders",
            Refusal::Order(OrderRefusal::NoVolunteers) => "refused-no-volunteers",
            Refusal::Order(OrderRefusal::NoWeaponsCentre) => "refused-no-weapons-centre",
            Refusal::Order(OrderRefusal::NoSuchStructure) => "refused-no-such-structure",
            Refusal::Order(OrderRefusal::NotFinished) => "refused-not-finished",
            Refusal::Order(OrderRefusal::NotAvailable) => "refused-not-available",
            Refusal::Order(OrderRefusal::ForbiddenByMission) => "refused-forbidden",
            Refusal::Order(OrderRefusal::AlreadyResearched) => "refused-already-researched",
            Refusal::Order(OrderRefusal::NeedsResearch) => "refused-needs-research",
            Refusal::Order(OrderRefusal::CannotAfford) => "refused-cannot-afford",
            Refusal::Order(OrderRefusal::NothingToCancel) => "refused-nothing-to-cancel",
            Refusal::Order(OrderRefusal::NothingToRepair) => "refused-nothing-to-repair",
            Refusal::Order(OrderRefusal::Unexplored) => "refused-unexplored",
            Refusal::Order(OrderRefusal::SiteBlocked) => "refused-site-blocked",
            Refusal::Order(OrderRefusal::NotInOwnTown) => "refused-not-in-own-town",
            Refusal::Order(OrderRefusal::NotCrownTown) => "refused-not-crown-town",
            Refusal::Order(OrderRefusal::TaxFixed) => "refused-tax-fixed",
            Refusal::Order(OrderRefusal::ProductionFull) => {
                return at_most("refused-production-full", MAX_QUEUED_PRODUCTS);
            }
            Refusal::Order(OrderRefusal::TooManyStructures) => {
                return at_most("refused-too-many-structures", MAX_STRUCTURES);
            }
            Refusal::Order(OrderRefusal::MatchOver) | Refusal::MatchOver => "refused-match-over",
            Refusal::NotOver => "refused-not-over",
            Refusal::BadName => return at_most("refused-bad-name", MAX_NAME_CHARS),
            Refusal::ReservedName => "refused-reserved-name",
            Refusal::NameTooAlike => "refused-name-too-alike",
            Refusal::BadPassword => return at_most("refused-bad-password", MAX_PASSWORD_CHARS),
            Refusal::PasswordNeeded => "refused-password-needed",
            Refusal::WrongPassword => "refused-wrong-password",
            Refusal::TooManyGuesses => "refused-too-many-guesses",
            Refusal::KeptOut => "refused-kept-out",
            Refusal::NoSuchPerson => "refused-no-such-person",
            Refusal::TooManyOwnMatches => "refused-too-many-own-matches",
            Refusal::Draining => "refused-draining",
            Refusal::TooManySpectators => "refused-too-many-spectators",
            Refusal::ArmyOverLimit(most) => return at_most("refused-army-over-limit", *most as usize),
            Refusal::NoPausesLeft => "refused-no-pauses-left",
            Refusal::PauseReserved(seconds) => {
                return self.with("refused-pause-reserved", &[("seconds", seconds.into())]);
            }
            Refusal::BadChat => return at_most("refused-bad-chat", MAX_CHAT_CHARS),
            Refusal::TooLarge => "refused-too-large",
            Refusal::TooFast => "refused-too-fast",
            Refusal::NoSuchMatch => "refused-no-such-match",
            Refusal::WrongMode => "refused-wrong-mode",
            Refusal::NotInMission => "refused-not-in-mission",
            Refusal::NoSuchMap => "refused-no-such-map",
            Refusal::MatchNameTaken => "refused-match-name-taken",
            Refusal::TooManyMatches => "refused-too-many-matches",
            Refusal::BadArmySize => {
                let (least, most) = BattleRules::ARMY_SIZES.into_inner();
                return self.with("refused-bad-army-size", &[("least", least.into()), ("most", most.into())]);
            }
            Refusal::ArmyDoesNotFit => "refused-army-does-not-fit",
            Refusal::BadSeatCount => return at_most("refused-bad-seat-count", SEATS_PER_SIDE.into()),
            Refusal::NoFreeSeat => "refused-no-free-seat",
            Refusal::SeatNotRemovable => "refused-seat-not-removable",
            Refusal::SeatedOnOtherSide(side) => {
                return self.with("refused-other-side", &[("side", side.to_string().into())]);
            }
            Refusal::NotAlone => "refused-not-alone",
            Refusal::BadSpeed => "refused-bad-speed",
            Refusal::FixedBySave => "refused-fixed-by-save",
            Refusal::NoSuchSave => "refused-no-such-save",
            Refusal::MatchStillLive => "refused-match-still-live",
            Refusal::TooManySaves => "refused-too-many-saves",
            Refusal::SavesFull => "refused-saves-full",
            Refusal::BadSave(bad) => return self.bad_save(bad),
            Refusal::SaveFailed(cause) => return self.with("refused-save-failed", &[("cause", cause.into())]),
            Refusal::NotHost => "refused-not-host",
            Refusal::NotInMatch => "refused-not-in-match",
            Refusal::NotSeated => "refused-not-seated",
            Refusal::NotStarted => "refused-not-started",
            Refusal::AlreadyStarted => "refused-already-started",
        };
        self.get(key)
    }

    pub fn bad_save(&self, BadSave { name, fault }: &BadSave) -> String {
        let fault = match fault {
            SaveFault::Damaged => self.get("saves-damaged"),
            SaveFault::Truncated => self.get("saves-truncated"),
            SaveFault::Oversized => self.get("saves-oversized"),
            SaveFault::Newer(version) => self.with("saves-newer", &[("version", version.into())]),
            SaveFault::Older(version) => self.with("saves-older", &[("version", version.into())]),
            SaveFault::Unreadable(cause) => self.with("saves-unreadable", &[("cause", cause.into())]),
            SaveFault::Unsound(cause) => self.with("saves-unsound", &[("cause", cause.into())]),
        };
        self.with("saves-bad", &[("name", name.into()), ("fault", fault.into())])
    }

    pub fn bulletin(&self, bulletin: &Bulletin) -> String {
        match bulletin {
            Bulletin::AwaitingPlayers => self.get("bulletin-awaiting"),
            Bulletin::StoodInFor { name } => self.with("bulletin-stood-in", &[("name", name.into())]),
            Bulletin::Announcement { text } => self.with("bulletin-announcement", &[("text", text.into())]),
            Bulletin::Returned { name } => self.with("bulletin-returned", &[("name", name.into())]),
        }
    }

    pub fn address_error(&self, error: &AddressError) -> String {
        match error {
            AddressError::Host(host) => self.with("failed-bad-host", &[("host", host.into())]),
            AddressError::Port(port) => self.with("failed-bad-port", &[("port", port.into())]),
            AddressError::Fingerprint | AddressError::MatchName => self.get("failed-bad-invite"),
        }
    }

    pub fn link_error(&self, error: &LinkError) -> String {
        let because = |key, cause: &str| self.with(key, &[("cause", cause.into())]);
        match error {
            LinkError::UnknownHost { host, .. } => self.with("failed-unknown-host", &[("host", host.into())]),
            LinkError::NoAnswer { address, port } => {
                self.with("failed-no-answer", &[("address", address.into()), ("port", port.into())])
            }
            LinkError::VersionMismatch { server, client } => {
                let versions = [("server", server.to_string().into()), ("client", client.to_string().into())];
                self.with("failed-version", &versions)
            }
            LinkError::CertificateChanged { address, pin_file, .. } => {
                let values = [("address", address.into()), ("file", pin_file.display().to_string().into())];
                self.with("failed-certificate", &values)
            }
            LinkError::NotTheInvitedServer { address } => {
                self.with("failed-not-invited", &[("address", address.into())])
            }
            LinkError::Dismissed(Dismissal::ReservedName) => self.refusal(&Refusal::ReservedName),
            LinkError::Dismissed(Dismissal::PasswordNeeded) => self.get("failed-password-needed"),
            LinkError::Dismissed(Dismissal::WrongPassword) => self.refusal(&Refusal::WrongPassword),
            LinkError::Dismissed(Dismissal::TooManyGuesses) => self.refusal(&Refusal::TooManyGuesses),
            LinkError::Dismissed(Dismissal::Kicked) => self.get("failed-kicked"),
            LinkError::Dismissed(Dismissal::Banned) => self.get("failed-banned"),
            LinkError::Dismissed(Dismissal::MatchEnded) => self.get("failed-match-ended"),
            LinkError::Dismissed(Dismissal::Draining) => self.refusal(&Refusal::Draining),
            LinkError::Dismissed(Dismissal::ServerFull) => self.get("failed-server-full"),
            LinkError::Dismissed(Dismissal::AddressFull) => self.get("failed-address-full"),
            LinkError::Dismissed(Dismissal::KeptOut) => self.refusal(&Refusal::KeptOut),
            LinkError::Dismissed(Dismissal::ShuttingDown) => self.get("failed-shutting-down"),
            LinkError::Dismissed(Dismissal::BadFrame) => self.get("failed-bad-frame"),
            LinkError::Dismissed(Dismissal::NotReading) => self.get("failed-not-reading"),
            LinkError::Dismissed(Dismissal::Replaced) => self.get("failed-replaced"),
            LinkError::Dismissed(Dismissal::MatchFailed) => self.get("failed-match"),
            LinkError::Dismissed(Dismissal::BadName) => self.refusal(&Refusal::BadName),
            LinkError::MatchLost(refusal) => because("failed-match-lost", &self.refusal(refusal)),
            LinkError::Lost(cause) => because("failed-lost", cause),
            LinkError::BadServer(cause) => because("failed-bad-server", cause),
            LinkError::Network(cause) => because("failed-network", cause),
            LinkError::Store(error) => because("failed-store", &error.to_string()),
        }
    }
}
