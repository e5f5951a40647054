//! Why a server turns down a request. Clients put these in the player's language.

use independencia_world::{BattleRules, OrderRefusal, SEATS_PER_SIDE, Side};
use serde::{Deserialize, Serialize};

use crate::limits::{MAX_CHAT_CHARS, MAX_CLIENT_FRAME_BYTES, MAX_NAME_CHARS, MAX_PASSWORD_CHARS};
use crate::{BadSave, Pace};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Order(#[from] OrderRefusal),
    #[error("a name has 1 to {MAX_NAME_CHARS} visible characters, with a letter or digit among them")]
    BadName,
    #[error("that name is one of the game's own labels; choose another")]
    ReservedName,
    #[error("your name looks too much like that of someone in this match")]
    NameTooAlike,
    #[error("a password is one line of text, of 1 to {MAX_PASSWORD_CHARS} characters")]
    BadPassword,
    #[error("this match needs a password")]
    PasswordNeeded,
    #[error("that is not this match's password")]
    WrongPassword,
    #[error("too many wrong passwords have come from your address; wait a minute")]
    TooManyGuesses,
    #[error("the host of the match has sent you away")]
    KeptOut,
    #[error("nobody else in this match has that name")]
    NoSuchPerson,
    #[error("a chat line has 1 to {MAX_CHAT_CHARS} characters")]
    BadChat,
    #[error("the message is over the limit of {MAX_CLIENT_FRAME_BYTES} bytes")]
    TooLarge,
    #[error("too many messages; wait a moment")]
    TooFast,
    #[error("this server has no match of that name")]
    NoSuchMatch,
    #[error("this server has no map of that name")]
    NoSuchMap,
    #[error("a match of that name is open already")]
    MatchNameTaken,
    #[error("this server has all the matches that it can hold")]
    TooManyMatches,
    #[error("you, or others at your address, have opened all the matches that this server allows")]
    TooManyOwnMatches,
    #[error("this match has all the spectators that it can hold")]
    TooManySpectators,
    #[error("this server is about to stop, and takes no new matches")]
    Draining,
    #[error("this server has room for armies of at most {0}")]
    ArmyOverLimit(u32),
    #[error("an army's size is between {} and {}", BattleRules::ARMY_SIZES.start(), BattleRules::ARMY_SIZES.end())]
    BadArmySize,
    #[error("armies of that size do not fit on this map")]
    ArmyDoesNotFit,
    #[error("a side has 1 to {SEATS_PER_SIDE} seats")]
    BadSeatCount,
    #[error("there is no free seat")]
    NoFreeSeat,
    #[error("only a free seat or a computer's can be removed")]
    SeatNotRemovable,
    #[error("your seat in this match is with the {0}")]
    SeatedOnOtherSide(Side),
    #[error("only the host of the match can do that")]
    NotHost,
    #[error("you are not in a match")]
    NotInMatch,
    #[error("you have no seat in this match")]
    NotSeated,
    #[error("the match has not begun")]
    NotStarted,
    #[error("the match has begun; you can still watch it")]
    AlreadyStarted,
    #[error("the match is over")]
    MatchOver,
    #[error("the match is not over")]
    NotOver,
    #[error("only a match with one person in it can change its speed")]
    NotAlone,
    #[error("you have used all your pauses")]
    NoPausesLeft,
    #[error("only the player who paused can resume for another {0} seconds")]
    PauseReserved(u32),
    #[error("the speed is between {} and {} per cent", Pace::SPEEDS.start(), Pace::SPEEDS.end())]
    BadSpeed,
    #[error("a loaded match keeps the seats and settings that it was saved with")]
    FixedBySave,
    #[error("you have no such save")]
    NoSuchSave,
    #[error(transparent)]
    BadSave(#[from] BadSave),
    #[error("the match of that save is still open; it can be loaded once that has ended or closed")]
    MatchStillLive,
    #[error("you have all the saves that one player may keep; delete or replace one")]
    TooManySaves,
    #[error("the server has no room for more saves")]
    SavesFull,
    /// With the system's own words. It comes unasked when an autosave fails.
    #[error("the match could not be saved: {0}")]
    SaveFailed(String),
    #[error("a mission's map is played only as a mission, and no other map is")]
    WrongMode,
    #[error("a mission seats only people, and only on its own side")]
    NotInMission,
}
