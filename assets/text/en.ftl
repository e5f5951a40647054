# Menus
title-motto = ¡Viva el rey y muera el mal gobierno!
title-subtitle = The Revolt of the Comuneros · New Granada, 1781
title-skirmish = Skirmish
title-multiplayer = Multiplayer
title-quit = Quit
menu-back = Back
menu-cancel = Cancel
menu-map = Map
menu-army-size = Army size
menu-army-size-hint = Counted in rebels. The Crown fields fewer soldiers, better armed.
menu-default-name = Player
menu-army-usual = Usual
menu-army-type = Click to type another size.
side-comuneros = Comuneros
side-spanish = The Crown
side-comuneros-about = Many townspeople with slings and machetes, and the grito to lift them.
side-spanish-about = Fewer, but armoured, and with muskets that outreach any sling.
level-easy = Easy
level-normal = Normal
level-hard = Hard
skirmish-opponent = Opponent
skirmish-goal = Bring down the enemy's leader, or hold the town until their resolve runs out.
skirmish-start = To battle
skirmish-preparing = Mustering the armies…
connect-name = Your name
connect-address = Server
connect-address-hint = host, host:port or invite link
connect-hosting = To host a game, run independencia-server and open UDP port { $port }.
connect-go = Connect
connect-connecting = Connecting to { $address }…
connect-silent = Waiting for the server…
connect-reconnecting = The connection was lost. Reconnecting…

# The list of matches
list-title = Matches
list-empty = Nobody has opened a match yet.
list-details = { $map } · armies of { $size } · { $taken } of { $seats } seats
list-gathering = Gathering
list-playing = Under way
list-finished = Over
list-join = Join
list-rejoin = Return
list-watch = Watch
list-new = New match
list-name = Name
list-default-name = { $name }'s battle
list-seats = Seats a side
list-create = Open the match
list-disconnect = Disconnect

# The lobby
lobby-details = { $map } · armies of { $size } · watching: { $spectators }
lobby-free = Free seat
lobby-computer = Computer ({ $level })
lobby-you = { $name } (you)
lobby-is-ready = Ready
lobby-not-ready = Not ready
lobby-sit = Sit here
lobby-remove = Remove
lobby-add-seat = Add a seat
lobby-add-computer = Add a computer
lobby-ready = I am ready
lobby-unready = Not yet
lobby-spectate = Watch instead
lobby-leave = Leave
lobby-hint = The battle begins when every seat is taken and ready.
chat-all = To all
chat-team = To your team
chat-from = { $name }:
chat-team-from = { $name } (team):
chat-hint = Write here and press Enter

# The match
hud-menu = Menu
hud-resolve = Resolve. It drains while the enemy holds the town, and a side without any has lost.
hud-town-free = Nobody holds { $town }
hud-town-held =
    { $side ->
        [comuneros] The Comuneros hold { $town }
       *[spanish] The Crown holds { $town }
    }
hud-town-taking =
    { $side ->
        [comuneros] The Comuneros are taking { $town }: { $percent } %
       *[spanish] The Crown is taking { $town }: { $percent } %
    }
hud-town-won =
    { $side ->
        [comuneros] The Comuneros have taken { $town }.
       *[spanish] The Crown has taken { $town }.
    }
hud-leader-hurt = Your leader is under attack!
hud-round-trip = { $ms } ms
hud-army = Army: { $count }
hud-health = Health { $hp } of { $most }
hud-armed = Attack { $attack } · Range { $range } · Armour { $armour }
hud-unarmed = Unarmed · Armour { $armour }
hud-narrow = Click to keep only these; Shift-click to leave them out.
hud-choose-target = { $command }: click the target, or right-click to cancel
hud-sees-all = See all
hud-delay = { $time } behind the players
hud-waiting = Spectators run behind the players, so that nobody can be tipped off. The battle reaches you in
command-attack = Attack
command-attack-about = Strike an enemy, or march to a place and fight whoever is met.
command-stop = Stop
command-stop-about = Drop every order.
command-hold = Hold
command-hold-about = Stand firm: strike what is in reach, and never chase.
command-patrol = Patrol
command-patrol-about = March to and fro, and fight whoever is met.
command-guard = Guard
command-guard-about = Follow a friend and fight those who come near.
command-leader = Leader
command-leader-about = Select your leader. Twice, to look at him.
command-army-about = Select your whole army. Twice, to look at it.
pause-resume = Back to the battle
pause-running = The battle goes on meanwhile.
pause-surrender = Surrender
pause-surrender-sure = Yes, lay down our arms
pause-voted = You have voted to surrender.
pause-leave = Leave the match
help-select = Select
help-select-keys = Click or drag; Shift adds; double-click for the kind
help-order = Order
help-order-keys = Right-click; drag it for a line; Shift queues
help-groups = Groups
help-groups-keys = Ctrl and a digit sets one; the digit recalls it
help-camera = Camera
help-camera-keys = Edges, arrows or middle button; wheel zooms; Page Up and Page Down turn
help-chat = Chat
help-chat-keys = Enter to all; Shift+Enter to your team
result-victory = Victory
result-defeat = Defeat
result-draw = Neither side prevails
result-comuneros-win = The Comuneros win
result-spanish-win = The Crown wins
result-leader-fell = { $leader } has fallen.
result-comuneros-surrendered = The Comuneros have laid down their arms.
result-spanish-surrendered = The Crown's soldiers have laid down their arms.
result-comuneros-lost-heart = The Comuneros' resolve has run out.
result-spanish-lost-heart = The Crown's resolve has run out.
result-fallen = Fallen: { $count }
result-duration = The battle lasted { $time }.
result-again = Fight again
result-look = Look at the field
result-continue = Continue

# Maps, units and abilities, by id
name-puente-real = Puente Real
name-procer = Juan Francisco Berbeo
about-procer = The rebels' leader. If he falls, the battle is lost.
name-honda = Slinger
about-honda = Hits hard from afar, over any wall. Helpless up close.
name-machete = Machetero
about-machete = Quick on his feet and with his blade.
name-campesino = Campesino
about-campesino = Has no weapon, but can scout and take a plaza.
name-barrera = Joaquín de la Barrera
about-barrera = The Crown's leader. If he falls, the battle is lost.
name-rifle = Musketeer
about-rifle = The longest reach on the field. Weak hand to hand.
name-espada = Swordsman
about-espada = Holds a line.
name-grito = Grito
about-grito = The grito comunero: friends within earshot of the leader attack harder for a while.

# Refusals
refused-no-units = Select some of your own units first.
refused-outside-map = That place is off the map.
refused-not-in-sight = No such target is in sight.
refused-target-is-friend = That one is on your side.
refused-target-is-enemy = Only a friend can be guarded.
refused-guards-itself = A unit cannot guard itself.
refused-unarmed = They have no weapons.
refused-no-ability = None of them can do that.
refused-ability-not-ready = It is not ready yet.
refused-queue-full = A unit can keep at most { $most } orders in mind.
refused-match-over = The match is over.
refused-bad-name = A name has 1 to { $most } visible characters, with a letter or a digit among them.
refused-bad-chat = A line of chat has 1 to { $most } characters.
refused-too-large = That order is for too many units at once.
refused-too-fast = Too many messages. Wait a moment.
refused-no-such-match = This server has no match of that name.
refused-no-such-map = This server has no map of that name.
refused-match-name-taken = A match of that name is open already.
refused-too-many-matches = This server has all the matches that it can hold.
refused-bad-army-size = An army's size is between { $least } and { $most }.
refused-army-does-not-fit = Armies of that size do not fit on this map.
refused-bad-seat-count = A side has 1 to { $most } seats.
refused-no-free-seat = There is no free seat.
refused-seat-not-removable = Only a free seat or a computer's can be removed.
refused-other-side =
    { $side ->
        [comuneros] Your seat in this match is with the Comuneros.
       *[spanish] Your seat in this match is with the Crown.
    }
refused-not-host = Only the host of the match can do that.
refused-not-in-match = You are not in a match.
refused-not-seated = You have no seat in this match.
refused-not-started = The match has not begun.
refused-already-started = The match has begun. You can still watch it.

# Failures
failed-bad-host = “{ $host }” is not a host name or an IP address.
failed-bad-port = “{ $port }” is not a port. It must be a number from 1 to 65535.
failed-bad-invite = The invite link is damaged. Copy all of it again.
failed-unknown-host = The host “{ $host }” cannot be found. Check its spelling and your connection.
failed-no-answer = No answer from { $address }. Check the address, that the server runs, and that its firewall and router let UDP port { $port } through.
failed-version = The server is version { $server } and this game is version { $client }. Both need the same protocol.
failed-certificate = The certificate of { $address } has changed, so this may be another server. If its host confirms the change, use a new invite link or delete { $file }.
failed-not-invited = The certificate of { $address } is not the one in the invite link. Ask its host for a new link.
failed-shutting-down = The server has shut down.
failed-bad-frame = The server could not read a message from this game.
failed-not-reading = This game fell too far behind the server.
failed-replaced = You have connected from somewhere else.
failed-match = The match failed on the server.
failed-match-lost = You cannot return to the match. { $cause }
failed-lost = The connection was lost: { $cause }
failed-bad-server = The server sent something wrong: { $cause }
failed-network = The network cannot be used: { $cause }
failed-store = A file cannot be used: { $cause }
failed-settings = Your settings cannot be read, so that file is left as it is and changes are not saved: { $cause }
failed-skirmish = The skirmish cannot start: { $cause }
