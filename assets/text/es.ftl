# Menus
title-motto = ¡Viva el rey y muera el mal gobierno!
title-subtitle = La rebelión de los comuneros · Nueva Granada, 1781
title-skirmish = Escaramuza
title-multiplayer = Multijugador
title-quit = Salir
menu-back = Volver
menu-cancel = Cancelar
menu-map = Mapa
menu-army-size = Tamaño del ejército
menu-army-size-hint = Se cuenta en rebeldes. La Corona lleva menos soldados, mejor armados.
menu-default-name = Jugador
menu-army-usual = Habitual
menu-army-type = Haz clic para escribir otro tamaño.
side-comuneros = Comuneros
side-spanish = La Corona
side-comuneros-about = Mucha gente del común, con hondas y machetes, y el grito que la enardece.
side-spanish-about = Son menos, pero van protegidos y sus fusiles alcanzan más que cualquier honda.
level-easy = Fácil
level-normal = Normal
level-hard = Difícil
skirmish-opponent = Rival
skirmish-goal = Derriba al jefe enemigo o conserva el pueblo hasta que se le agote el ánimo.
skirmish-start = A la batalla
skirmish-preparing = Reuniendo los ejércitos…
connect-name = Tu nombre
connect-address = Servidor
connect-address-hint = equipo, equipo:puerto o enlace de invitación
connect-hosting = Para alojar una partida, ejecuta independencia-server y abre el puerto UDP { $port }.
connect-go = Conectar
connect-connecting = Conectando con { $address }…
connect-silent = Esperando al servidor…
connect-reconnecting = Se perdió la conexión. Reconectando…

# The list of matches
list-title = Partidas
list-empty = Nadie ha abierto una partida todavía.
list-details = { $map } · ejércitos de { $size } · { $taken } de { $seats } puestos
list-gathering = Reuniéndose
list-playing = En curso
list-finished = Terminada
list-join = Unirse
list-rejoin = Regresar
list-watch = Observar
list-new = Nueva partida
list-name = Nombre
list-default-name = Batalla de { $name }
list-seats = Puestos por bando
list-create = Abrir la partida
list-disconnect = Desconectar

# The lobby
lobby-details = { $map } · ejércitos de { $size } · espectadores: { $spectators }
lobby-free = Puesto libre
lobby-computer = Computadora ({ $level })
lobby-you = { $name } (tú)
lobby-is-ready = Listo
lobby-not-ready = Sin confirmar
lobby-sit = Ocupar
lobby-remove = Quitar
lobby-add-seat = Añadir puesto
lobby-add-computer = Añadir computadora
lobby-ready = Estoy listo
lobby-unready = Todavía no
lobby-spectate = Solo observar
lobby-leave = Salir
lobby-hint = La batalla empieza cuando todos los puestos estén ocupados y listos.
chat-all = A todos
chat-team = A tu equipo
chat-from = { $name }:
chat-team-from = { $name } (equipo):
chat-hint = Escribe aquí y pulsa Intro

# The match
hud-menu = Menú
hud-resolve = Ánimo. Baja mientras el enemigo tiene el pueblo, y el bando que se queda sin él pierde.
hud-town-free = { $town } no es de nadie
hud-town-held =
    { $side ->
        [comuneros] { $town } es de los comuneros
       *[spanish] { $town } es de la Corona
    }
hud-town-taking =
    { $side ->
        [comuneros] Los comuneros están tomando { $town }: { $percent } %
       *[spanish] La Corona está tomando { $town }: { $percent } %
    }
hud-town-won =
    { $side ->
        [comuneros] Los comuneros han tomado { $town }.
       *[spanish] La Corona ha tomado { $town }.
    }
hud-leader-hurt = ¡Atacan a tu jefe!
hud-round-trip = { $ms } ms
hud-army = Ejército: { $count }
hud-health = Salud { $hp } de { $most }
hud-armed = Ataque { $attack } · Alcance { $range } · Armadura { $armour }
hud-unarmed = Sin armas · Armadura { $armour }
hud-narrow = Clic para quedarte solo con estos; Mayús y clic para quitarlos.
hud-choose-target = { $command }: haz clic en el objetivo, o clic derecho para cancelar
hud-sees-all = Verlo todo
hud-delay = { $time } por detrás de los jugadores
hud-waiting = Los espectadores van por detrás de los jugadores, para que nadie dé avisos. La batalla te llega en
command-attack = Atacar
command-attack-about = Ataca a un enemigo, o marcha a un lugar y pelea con quien encuentre.
command-stop = Alto
command-stop-about = Abandona todas las órdenes.
command-hold = Firmes
command-hold-about = No se mueve: golpea lo que tenga al alcance y nunca persigue.
command-patrol = Patrullar
command-patrol-about = Va y vuelve, y pelea con quien encuentre.
command-guard = Escoltar
command-guard-about = Sigue a un aliado y pelea con quien se le acerque.
command-leader = Jefe
command-leader-about = Selecciona a tu jefe. Dos veces, para ir a verlo.
command-army-about = Selecciona todo tu ejército. Dos veces, para ir a verlo.
pause-resume = Volver a la batalla
pause-running = Mientras tanto, la batalla sigue.
pause-surrender = Rendirse
pause-surrender-sure = Sí, deponer las armas
pause-voted = Has votado por la rendición.
pause-leave = Salir de la partida
help-select = Seleccionar
help-select-keys = Clic o arrastre; Mayús añade; doble clic, todos los de su clase
help-order = Ordenar
help-order-keys = Clic derecho; arrástralo para formar en línea; Mayús encola
help-groups = Grupos
help-groups-keys = Ctrl y una cifra crea uno; la cifra lo llama
help-camera = Cámara
help-camera-keys = Bordes, flechas o botón central; la rueda acerca; Re Pág y Av Pág giran
help-chat = Charla
help-chat-keys = Intro, a todos; Mayús+Intro, a tu equipo
result-victory = Victoria
result-defeat = Derrota
result-draw = Ningún bando prevalece
result-comuneros-win = Vencen los comuneros
result-spanish-win = Vence la Corona
result-leader-fell = Ha caído { $leader }.
result-comuneros-surrendered = Los comuneros han depuesto las armas.
result-spanish-surrendered = Los soldados de la Corona han depuesto las armas.
result-comuneros-lost-heart = A los comuneros se les agotó el ánimo.
result-spanish-lost-heart = A la Corona se le agotó el ánimo.
result-fallen = Caídos: { $count }
result-duration = La batalla duró { $time }.
result-again = Otra batalla
result-look = Ver el campo
result-continue = Continuar

# Maps, units and abilities, by id
name-puente-real = Puente Real
name-procer = Juan Francisco Berbeo
about-procer = El jefe de los rebeldes. Si cae, la batalla está perdida.
name-honda = Hondero
about-honda = Pega fuerte de lejos, por encima de cualquier muro. De cerca está indefenso.
name-machete = Machetero
about-machete = Rápido de pies y de machete.
name-campesino = Campesino
about-campesino = No tiene armas, pero puede explorar y tomar una plaza.
name-barrera = Joaquín de la Barrera
about-barrera = El jefe de la Corona. Si cae, la batalla está perdida.
name-rifle = Fusilero
about-rifle = El mayor alcance del campo. Débil cuerpo a cuerpo.
name-espada = Espadachín
about-espada = Sostiene la línea.
name-grito = Grito
about-grito = El grito comunero: los aliados que oyen al jefe atacan con más fuerza por un rato.

# Refusals
refused-no-units = Selecciona primero alguna de tus unidades.
refused-outside-map = Ese lugar está fuera del mapa.
refused-not-in-sight = Ese objetivo no está a la vista.
refused-target-is-friend = Ese es de los tuyos.
refused-target-is-enemy = Solo se puede escoltar a un aliado.
refused-guards-itself = Una unidad no puede escoltarse a sí misma.
refused-unarmed = No tienen armas.
refused-no-ability = Ninguno de ellos puede hacer eso.
refused-ability-not-ready = Todavía no está listo.
refused-queue-full = Una unidad recuerda como mucho { $most } órdenes.
refused-match-over = La partida ha terminado.
refused-bad-name = Un nombre tiene de 1 a { $most } caracteres visibles, y alguna letra o cifra entre ellos.
refused-bad-chat = Un mensaje tiene de 1 a { $most } caracteres.
refused-too-large = Esa orden es para demasiadas unidades a la vez.
refused-too-fast = Demasiados mensajes. Espera un momento.
refused-no-such-match = Este servidor no tiene ninguna partida con ese nombre.
refused-no-such-map = Este servidor no tiene ningún mapa con ese nombre.
refused-match-name-taken = Ya hay una partida abierta con ese nombre.
refused-too-many-matches = En este servidor no caben más partidas.
refused-bad-army-size = El tamaño de un ejército va de { $least } a { $most }.
refused-army-does-not-fit = En este mapa no caben ejércitos de ese tamaño.
refused-bad-seat-count = Un bando tiene de 1 a { $most } puestos.
refused-no-free-seat = No hay ningún puesto libre.
refused-seat-not-removable = Solo se puede quitar un puesto libre o el de una computadora.
refused-other-side =
    { $side ->
        [comuneros] Tu puesto en esta partida está con los comuneros.
       *[spanish] Tu puesto en esta partida está con la Corona.
    }
refused-not-host = Eso solo puede hacerlo el anfitrión de la partida.
refused-not-in-match = No estás en ninguna partida.
refused-not-seated = No tienes puesto en esta partida.
refused-not-started = La partida no ha empezado.
refused-already-started = La partida ya empezó. Todavía puedes observarla.

# Failures
failed-bad-host = «{ $host }» no es un nombre de equipo ni una dirección IP.
failed-bad-port = «{ $port }» no es un puerto. Debe ser un número de 1 a 65535.
failed-bad-invite = El enlace de invitación está dañado. Vuelve a copiarlo entero.
failed-unknown-host = No se encuentra el equipo «{ $host }». Revisa cómo se escribe y tu conexión.
failed-no-answer = { $address } no responde. Comprueba la dirección, que el servidor esté en marcha y que su cortafuegos y su enrutador dejen pasar el puerto UDP { $port }.
failed-version = El servidor es de la versión { $server } y este juego de la { $client }. Los dos necesitan el mismo protocolo.
failed-certificate = El certificado de { $address } ha cambiado, así que podría ser otro servidor. Si su anfitrión confirma el cambio, usa un enlace de invitación nuevo o borra { $file }.
failed-not-invited = El certificado de { $address } no es el del enlace de invitación. Pide a su anfitrión un enlace nuevo.
failed-shutting-down = El servidor se ha apagado.
failed-bad-frame = El servidor no pudo leer un mensaje de este juego.
failed-not-reading = Este juego se quedó demasiado atrás del servidor.
failed-replaced = Te has conectado desde otro lugar.
failed-match = La partida falló en el servidor.
failed-match-lost = No puedes regresar a la partida. { $cause }
failed-lost = Se perdió la conexión: { $cause }
failed-bad-server = El servidor envió algo incorrecto: { $cause }
failed-network = No se puede usar la red: { $cause }
failed-store = No se puede usar un archivo: { $cause }
failed-settings = No se pueden leer tus ajustes, así que ese archivo se deja como está y los cambios no se guardan: { $cause }
failed-skirmish = La escaramuza no puede empezar: { $cause }
