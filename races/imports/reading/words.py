"""The headers and status words that leagues use, in English, French, Portuguese, German, Italian and Spanish."""

import re
import unicodedata
from functools import lru_cache

from rules.championship.terms import Status, Term


class Role(Term):
    """What a column holds."""

    IGNORE = "ignore", "Not read"
    SEASON = "season", "Season"
    ROUND = "round", "Round number"
    RACE = "race", "Race name"
    CIRCUIT = "circuit", "Circuit"
    DATE = "date", "Date"
    TABLE = "table", "Table number"
    DRIVER = "driver", "Driver"
    FIRST_NAME = "first_name", "Driver's first name"
    TEAM = "team", "Team"
    PLAYER = "player", "Player"
    NUMBER = "number", "Car number"
    GRID = "grid", "Grid place"
    POSITION = "position", "Finishing place"
    STATUS = "status", "Status"
    LAPS = "laps", "Laps"
    REASON = "reason", "Reason"
    CAUSE = "cause", "Cause of elimination"
    OUT_ORDER = "out_order", "Order of dropping out"
    STANDS_IN_FOR = "stands_in_for", "Stands in for"
    OWN_TEAM = "own_team", "Stand-in's own team"
    PLACE_PENALTY = "place_penalty", "Place penalty"
    PENALTY_REASON = "penalty_reason", "Reason for the penalty"
    POINTS = "points", "Points"
    TOTAL = "total", "Season total"
    RESULTS = "results", "One race's results"
    ACROSS = "across", "One driver, or one place"


ABSENT = "absent"
MEANINGS = {**{status.value: status.label for status in Status}, ABSENT: "Absent"}


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """A word without its case, accents and punctuation. Marks such as `-` and `#` stand for themselves."""
    letters = "".join(char for char in unicodedata.normalize("NFKD", text) if not "\u0300" <= char <= "\u036f")
    return " ".join(re.findall(r"[^\W_]+", letters.casefold().replace(".", ""))) or text.strip()


# Where two columns claim one role, the word that comes first here wins.
_HEADERS = {
    Role.SEASON: "season, year, saison, annee, temporada, epoca, ano, jahr, stagione, anno",
    Role.ROUND: "round, round no, round number, rd, rnd, race no, race number, manche, etapa, rodada, ronda, jornada, "
    "runde, lauf, rennen nr, turno, tappa, giornata, fecha no",
    Role.RACE: "race, race name, grand prix, gp, event, course, epreuve, corrida, prova, grande premio, rennen, "
    "grosser preis, gara, corsa, gran premio, carrera, prueba, which race",
    Role.CIRCUIT: "circuit, track, venue, piste, circuito, pista, autodromo, strecke, rennstrecke, kurs, tracciato",
    Role.DATE: "date, race date, data, datum, fecha, day, jour, dia",
    Role.TABLE: "table, table no, table number, mesa, tisch, tavolo",
    Role.DRIVER: "driver, drivers, driver name, pilote, pilotes, nom du pilote, piloto, pilotos, fahrer, fahrerin, "
    "pilota, piloti, pilot, racer, coureur, conductor, corredor, competitor, participant, teilnehmer, full name, "
    "last name, surname, nachname, cognome, apellido, apellidos, sobrenome, name, names, nom, nome, nombre, "
    "your name, row labels",
    Role.FIRST_NAME: "first name, forename, given name, prenom, vorname",
    Role.TEAM: "team, teams, team name, constructor, constructors, ecurie, ecuries, equipe, equipes, constructeur, "
    "constructeurs, equipa, equipas, construtor, construtores, construtora, rennstall, mannschaft, konstrukteur, "
    "konstrukteure, scuderia, scuderie, squadra, squadre, costruttore, costruttori, equipo, equipos, escuderia, "
    "escuderias, constructores",
    Role.PLAYER: "player, players, player name, joueur, joueurs, jogador, spieler, giocatore, jugador",
    Role.NUMBER: "car no, car number, number, no, nr, n, num, numero, nummer, startnummer, dorsal, #",
    Role.GRID: "grid, grid position, grid pos, grid place, start position, starting position, start, qualifying, "
    "quali, grille, depart, grelha, largada, startplatz, startposition, griglia, partenza, parrilla, salida",
    Role.POSITION: "finish position, finishing position, final position, finish pos, finishing place, position, pos, "
    "place, finish, placing, arrivee, posicao, colocacao, lugar, chegada, platz, platzierung, ziel, posizione, "
    "piazzamento, posto, arrivo, posicion, puesto, llegada, rank, ranking, rang, classement, clt, classificacao, "
    "classifica, clasificacion, pl, result, results, resultat, resultado, ergebnis, risultato",
    Role.STATUS: "status, state, outcome, statut, etat, estado, situacao, stato, esito, estatus",
    Role.LAPS: "laps, laps completed, tours, voltas, runden, giri, vueltas",
    Role.REASON: "reason, reason retired, retirement reason, raison, motif, motivo, razao, razon, grund, ausfallgrund",
    Role.CAUSE: "cause, causa, ursache",
    Role.OUT_ORDER: "out order, order out, order of dropping out, dropped out, retirement order",
    Role.STANDS_IN_FOR: "stands in for, standing in for, stand in for, substitute for, replaces, remplace, substitui, "
    "ersatz fur, sostituisce, sustituye a",
    Role.OWN_TEAM: "own team",
    Role.PENALTY_REASON: "penalty reason",
    Role.PLACE_PENALTY: "place penalty, places dropped, penalty places",
    Role.POINTS: "points, pts, pt, point, score, pontos, pontuacao, punkte, pkt, punti, punteggio, puntos, ptos",
    Role.TOTAL: "total, totals, total points, points total, total pts, tot, sum, totaux, somme, total de pontos, soma, "
    "gesamt, gesamtpunkte, summe, totale, totale punti, total puntos, suma, season total, grand total, "
    "total general, gesamtergebnis",
    Role.IGNORE: "wins, podiums, poles, starts, races, gap, diff, behind, average, avg, best, gross, dropped, dnfs, "
    "time, best lap, fastest lap, country, nationality, nat, age, id, car, colour, color, notes, note, comment, "
    "comments, remarks, observations, bemerkungen, observaciones, observacoes, bonus, "
    "penalty, penalties, adjustment, adjustments, tie break, classified, played, won, "
    "victoires, ecart, moyenne, temps, pays, "
    "voiture, remarques, vitorias, podios, media, tempo, pais, siege, abstand, schnitt, zeit, land, vittorie, podi, "
    "distacco, victorias, diferencia, tiempo",
}
_ROLES = {word: (role, rank) for role, words in _HEADERS.items() for rank, word in enumerate(words.split(", "))}

_STATUS_WORDS: dict[str, str] = {
    Status.FINISHED: "finished, finish, fin, classified, running, ok, lapped, arrive, arrivee, termine, classe, "
    "terminou, concluiu, finalizou, classificado, im ziel, ziel, gewertet, beendet, arrivato, finito, classificato, "
    "terminado, finalizado, clasificado",
    Status.UNPLACED: "ran, unplaced",
    Status.RETIRED: "dnf, ret, retired, retirement, did not finish, r, out, eliminated, ab, abd, aban, abandon, "
    "retirements, dnfs, abandons, abandonos, ausfalle, ritirati, retirados, "
    "abandonne, elimine, abandono, abandonou, nao terminou, retirado, eliminado, ausfall, ausgefallen, ausgeschieden, "
    "ausf, aufgabe, aufgegeben, rit, ritirato, ritirata, ritiro, eliminato, no termino",
    Status.DISQUALIFIED: "dsq, dq, disq, disqualified, ex, exc, excl, excluded, disqualifie, disqualifiee, exclu, "
    "desclassificado, desqualificado, disqualifiziert, sq, squalificato, squalificata, escluso, des, descalificado, "
    "descalificada, excluido",
    Status.DID_NOT_START: "dns, did not start, wd, withdrawn, withdrew, np, non partant, forfait, nl, nao largou, "
    "nao partiu, nicht gestartet, non partito, no salio, no partio, no largo",
    Status.NOT_CLASSIFIED: "nc, not classified, non classe, nao classificado, nicht gewertet, nicht klassifiziert, "
    "non classificato, no clasificado",
    Status.DID_NOT_QUALIFY: "dnq, dnpq, nq, npq, did not qualify, did not prequalify, non qualifie, nao qualificado, "
    "nicht qualifiziert, non qualificato, no calificado, no se clasifico",
    ABSENT: "dna, x, -, --, –, —, /, absent, abs, absente, did not attend, ausente, faltou, abwesend, fehlt, assente, "
    "n a, tbd, tbc",
}
_STATUSES = {word: meaning for meaning, words in _STATUS_WORDS.items() for word in words.split(", ")}
_LAPS_DOWN = re.compile(r"\d+ (laps?|tours?|voltas?|runden?|gir[oi]|vueltas?)")
_RETIREMENT_REASONS = re.compile(
    r"accident|acidente|accidente|incidente|unfall|crash(ed)?|collision|spun off|engine|moteur|motor|motore|gearbox|"
    r"brakes|suspension|bodywork|t[iy]res|overshoot"
)

# What a grid of races says about each race or each driver, beside the results.
_STATISTICS = re.compile(
    r"((number|no|nb|nombre) (of |de )?)?(starters|entries|entrants|cars|finishers|partants|participant(e?s|i)|"
    r"starter|teilnehmer|partenti|partecipanti|largadas)|average|avg|moyenne|media|promedio|schnitt|durchschnitt|"
    r"pole( position)?|(fastest|best) lap|meilleur tour|schnellste runde|giro veloce|(volta|vuelta) (mais )?rapida|"
    r"weather|meteo|wetter|clima|laps|tours|voltas|runden|giri|vueltas|host|wins|podiums|"
    r"races (played|run|won|entered)|top ?\d+s?|(best|average|avg) (finish|result|place|position)"
)
_SPELT_PLACES = (
    "winner, first, vainqueur, gagnant, vencedor, sieger, vincitore, ganador",
    "second, runner up, deuxieme, segundo, zweiter, secondo",
    "third, troisieme, terceiro, dritter, terzo, tercero",
)

_MONTHS = (
    "january janvier janeiro januar janner gennaio enero",
    "february fevrier fevereiro februar febbraio febrero",
    "march mars marco marz mrz marzo",
    "april avril abril aprile",
    "may mai maio maggio mayo",
    "june juin junho juni giugno junio",
    "july juillet julho juli luglio julio",
    "august aout agosto",
    "september septembre setembro settembre septiembre",
    "october octobre outubro oktober ottobre octubre",
    "november novembre novembro noviembre",
    "december decembre dezembro dezember dicembre diciembre",
)


def header_role(header: str) -> Role | None:
    return _header(header)[0]


def header_rank(header: str) -> int:
    """Lower for the word that names its role more surely."""
    return _header(header)[1]


@lru_cache(maxsize=8192)
def _header(header: str) -> tuple[Role | None, int]:
    word = fold(re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", header))
    if word in ("race", "course", "rennen", "gara") and header.endswith("#"):
        return Role.ROUND, 0
    first, *others = (_ROLES.get(fold(part)) for part in re.split(r"[/\\]", header.partition("(")[0]))
    return _ROLES.get(word) or (first if all(others) else None) or (None, 0)


def is_statistic(label: str) -> bool:
    return bool(_STATISTICS.fullmatch(fold(label)))


def spelt_place(label: str) -> str:
    """`1` for Winner. Any other label comes back as it is."""
    return next((str(place) for place, words in enumerate(_SPELT_PLACES, 1) if fold(label) in words.split(", ")), label)


def status_meaning(text: str) -> str | None:
    """A key of `MEANINGS`, or None for a word that we do not know."""
    word = fold(text)
    if _LAPS_DOWN.fullmatch(word):
        return Status.FINISHED
    return Status.RETIRED if is_retirement_reason(text) else _STATUSES.get(word)


def is_retirement_reason(text: str) -> bool:
    return bool(_RETIREMENT_REASONS.fullmatch(fold(text)))


def month_number(word: str) -> int | None:
    """From a month's name, or the start of it."""
    found = [number for number, names in enumerate(_MONTHS, 1) if f" {word}" in f" {names}"]
    return found[0] if len(found) == 1 and len(word) >= 3 else None
