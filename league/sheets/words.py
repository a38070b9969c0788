"""The words that leagues use in their tables, as `fold` leaves them."""

import re
import unicodedata
from functools import lru_cache

from league.sheets.roles import ColumnRole
from rules.championship.terms import Cause, Role, Status
from rules.messages import Message

ABSENT = "absent"
MEANINGS = {**{status.value: status.message for status in Status}, ABSENT: Message("status.absent", "Absent")}


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """A word without its case, accents and punctuation. Marks such as `-` and `#` stand for themselves."""
    letters = re.sub("[\u0300-\u036f.]", "", unicodedata.normalize("NFKD", text))
    return " ".join(re.findall(r"[^\W_]+", letters.casefold())) or text.strip()


def names_in(text: str, between: re.Pattern[str]) -> list[str]:
    """The names in a list. Portuguese “e” parts two names in `Ana e Bia`, but two surnames in `Ana Lima e Silva`."""
    names: list[str] = []
    for each in between.split(text):
        parts = each.split(" e ")
        words = [len(re.sub(r"[(\[].*", "", part).split()) for part in parts]
        names += [each] if len(parts) == 2 and words[0] > 1 == words[1] else parts
    return names


def _any_of(words: str) -> frozenset[str]:
    return frozenset(words.split(", "))


# Of the headers that are not read, those that have words under them and never figures.
_OVER_TEXT = (
    "club, clube, school, host, hote, anfitriao, country, nationality, pays, pais, land, weather, meteo, wetter, "
    "clima, engine, chassis, email, url"
)
HEADERS_OF_TEXT = _any_of(_OVER_TEXT)

# Where two columns claim one role, the word that comes first here wins.
_HEADERS = {
    ColumnRole.SEASON: "season, year, saison, annee, temporada, epoca, ano, jahr, stagione, anno, seizoen, jaar, sezon",
    ColumnRole.ROUND: "round, rd, rnd, manche, etapa, rodada, ronda, jornada, runde, lauf, turno, tappa, giornata, "
    "fecha no, ronde, runda, omgang, kolo, week, night, spieltag, meeting, game, match, partie",
    ColumnRole.RACE: "race, grand prix, gp, event, course, epreuve, corrida, prova, grande premio, rennen, "
    "grosser preis, gara, corsa, gran premio, carrera, prueba, which race, wedstrijd, wyscig, lopp, zavod, r",
    ColumnRole.CIRCUIT: "circuit, track, venue, piste, circuito, pista, autodromo, strecke, rennstrecke, kurs, "
    "tracciato, baan, tor, location, map, lieu, local",
    ColumnRole.DATE: "date, data, datum, fecha, day, jour, dia, when, quand, quando",
    ColumnRole.TABLE: "table, heat, group, mesa, tisch, tavolo, tafel, groupe, gruppe, grupo, gruppo, groep, grupa, "
    "poule, pool, bateria, batteria, serie, split, board, session",
    ColumnRole.DRIVER: "driver, drivers, pilote, pilotes, piloto, pilotos, fahrer, fahrerin, pilota, piloti, pilot, "
    "racer, coureur, conductor, corredor, competitor, participant, teilnehmer, rijder, kierowca, forare, jezdec, "
    "rider, full name, last name, family name, surname, nachname, cognome, apellido, apellidos, sobrenome, name, "
    "names, nom, nome, nombre, naam, namn, navn, your name, row labels, who, "
    "athlete, skipper, runner, contestant, zawodnik, member, nickname, nick, pseudo, username, user, "
    "noms, nomes, membre, membro",
    ColumnRole.FIRST_NAME: "first name, forename, given name, firstname, prenom, primeiro nome, vorname, voornaam",
    ColumnRole.TEAM: "team, teams, constructor, constructors, ecurie, ecuries, equipe, equipes, constructeur, "
    "constructeurs, equipa, equipas, construtor, construtores, construtora, rennstall, mannschaft, konstrukteur, "
    "konstrukteure, scuderia, scuderie, squadra, squadre, costruttore, costruttori, equipo, equipos, escuderia, "
    "escuderias, constructores, ploeg, renstal, zespoł, stall, tym, stable, entrant",
    ColumnRole.PLAYER: "player, players, joueur, joueurs, jogador, spieler, giocatore, jugador, speler, gracz, owner, "
    "joueuse, jogadores, jogadora",
    ColumnRole.NUMBER: "car no, car number, number, no, nr, n, num, numero, nummer, startnummer, start no, "
    "start number, numero de voiture, numero do carro, dorsal, dossard, bib, #",
    ColumnRole.GRID: "grid, start, starting, started, qualifying, qualification, qualif, quali, qual, qualy, grille, "
    "depart, grelha, largada, startplatz, startposition, griglia, partenza, parrilla, salida, startplaats, st, q, "
    "essais chronometres, essais, treinos classificatorios, treino classificatorio, treinos",
    ColumnRole.POLE: "pole, pole position, pole sitter, polesitter, pp",
    ColumnRole.POSITION: "finish position, finishing position, final position, position, pos, place, finish, "
    "finishing, fin, placing, placement, arrivee, posicao, colocacao, lugar, chegada, platz, platzierung, ziel, "
    "posizione, piazzamento, posto, arrivo, posicion, puesto, llegada, plaats, positie, miejsce, pozycja, placering, "
    "plats, poradi, rank, ranking, rang, classement, classification, clt, cla, classificacao, classifica, "
    "clasificacion, pl, overall position, final rank, overall rank, "
    "result, results, resultat, resultado, ergebnis, risultato, uitslag, wynik, resultats, resultados",
    ColumnRole.STATUS: "status, state, outcome, statut, etat, issue, estado, situacao, desfecho, stato, esito, estatus",
    ColumnRole.LAPS: "laps, lap, tours, voltas, runden, giri, vueltas, ronden",
    ColumnRole.REASON: "reason, reason retired, raison, motif, motivo, razao, razon, grund, ausfallgrund, reden",
    ColumnRole.CAUSE: "cause, causa, ursache",
    ColumnRole.OUT_ORDER: "out order, order out, order of dropping out, dropped out, retirement order, "
    "ordre d abandon, ordre de sortie, ordem de abandono, ordem de saida",
    ColumnRole.STANDS_IN_FOR: "stands in for, standing in for, stand in for, substitute for, replaces, remplace, "
    "remplacant de, substitui, substituto de, ersatz fur, sostituisce, sustituye a",
    ColumnRole.OWN_TEAM: "own team, ecurie d origine, equipe de origem",
    ColumnRole.PLACE_PENALTY: "places dropped, penalty places, places de penalite, places perdues, "
    "posicoes de penalidade, posicoes perdidas, penalite en places, penalidade em posicoes",
    ColumnRole.POINTS: "points, pts, pt, point, score, pontos, pontuacao, punkte, pkt, punti, punteggio, puntos, ptos, "
    "punten, ptn, punkty, poang, body, ponto",
    ColumnRole.BONUS: "bonus, bonuses, extra, adjustment, adjustments, adj, correction, bonuspunkte, bonificacion, "
    "bonificacao, bonuspunten, zusatzpunkte, ajustement, ajustements, ajuste, ajustes, aj",
    ColumnRole.PENALTY: "penalty, penalties, pen, deduction, deductions, deducted, docked, malus, penalite, penalites, "
    "strafe, strafen, strafpunkte, abzug, penalita, penalizacion, sancion, penalidade, penalizacao, punicao, straf, "
    "strafpunten, kara, penalidades",
    ColumnRole.TOTAL: "net, total, totals, tot, sum, totaux, somme, soma, gesamt, gesamtpunkte, summe, totale, suma, "
    "totaal, razem, totalt, summa, celkem, grand total, total general, gesamtergebnis, championship points, "
    "overall points, cumulative, cumul, subtotal, liquido, totais, acumulado, acumulados",
    ColumnRole.IGNORE: "wins, podiums, poles, starts, races, gap, diff, behind, interval, average, avg, best, worst, "
    "gross, dropped, drop, dnfs, time, timestamp, fastest, nat, age, car, colour, color, notes, note, comment, "
    "comments, remarks, observations, bemerkungen, observaciones, observacoes, tie break, played, won, victoires, "
    "ecart, moyenne, temps, voiture, remarques, vitorias, podios, media, tempo, siege, abstand, schnitt, zeit, "
    "vittorie, podi, distacco, victorias, diferencia, tiempo, seed, seeding, last, previous, prev, prior, ly, "
    "vorjahr, setzliste, precedent, precedente, derniere, dernier, anterior, pasado, passado, scorso, vorig, "
    "tete de serie, handicap, rating, elo, form, change, gained, led, championship, overall, standing, class, paid, "
    "fee, phone, code, abbreviation, birth, speed, stops, pit, garage, tyre, tyres, starters, entries, entrants, "
    "cars, finishers, partants, participants, participantes, starter, partenti, partecipanti, largadas, promedio, "
    "durchschnitt, meilleur, schnellste, veloce, rapida, top, prize, multiplier, length, distance, draw, ballot, lot, "
    "kart, box, slot, seat, tirage, sorteio, sorteo, sorteggio, auslosung, loting, brut, bruto, departs, courses, "
    "corridas, ecarte, ecartes, descarte, descartes, descartados, diferenca, departage, desempate, carro, cor, "
    "couleur, vict, vit, dep, larg, moy, med, meilleure, meilleurs, melhor, melhores, ultima, voitures, carros, "
    "heure, horario, observacao, " + _OVER_TEXT,
}
HEADERS = {word: (role, rank) for role, words in _HEADERS.items() for rank, word in enumerate(words.split(", "))}
# Headers that are also words in the names of places: Park Place, West Point, North Pole.
IN_PLACE_NAMES = _any_of("place, point, pole, state, start, platz, plaats, ponto, table, mesa")
NAME_WORDS = _any_of("name, names, nom, nome, nombre, naam")
SMALL_WORDS = _any_of(
    "of, the, in, at, de, du, da, do, das, dos, del, di, la, der, sur, en, em, id, ref, text, order, done, completed, s"
)
COLOUR_HEADERS = _any_of("colour, colours, color, colors, couleur, couleurs, cor, cores, farbe, colore, kleur")
COLOURS_THAT_ARE_NAMES = _any_of("bianca, blanca, blanche, branca, brune, lila, rosa, rose, viola, violet, violette")
TEAM_WORDS = _any_of("team, racing, scuderia, ecurie, equipe, motorsport, gp")
ENTRY_ROLES = {
    **dict.fromkeys(("alternate", "reserve", "substitute", "sub"), Role.ALTERNATE),
    **dict.fromkeys(("reserviste", "remplacant", "remplacante", "reserva", "substituto", "substituta"), Role.ALTERNATE),
    **dict.fromkeys(("guest", "invite", "invitee", "convidado", "convidada"), Role.GUEST),
    **dict.fromkeys(("regular", "titulaire", "titular"), Role.REGULAR),
}
WINS = _any_of("wins, won, victoires, vitorias, siege, vittorie, victorias, vict, vit")

_STATUS_WORDS: dict[str, str] = {
    Status.FINISHED: "finished, finish, fin, classified, running, ok, lapped, arrive, arrivee, termine, classe, "
    "terminou, concluiu, finalizou, classificado, im ziel, ziel, gewertet, beendet, arrivato, finito, classificato, "
    "terminado, finalizado, clasificado, gefinisht, completed, a l arrivee",
    Status.UNPLACED: "ran, unplaced, raced place unknown, couru, a couru, a couru place inconnue, correu, "
    "correu posicao desconhecida",
    Status.RETIRED: "dnf, ret, rtd, retired, retirement, did not finish, r, out, eliminated, ab, abd, aban, abandon, "
    "retirements, dnfs, abandons, abandonos, ausfalle, ritirati, retirados, abandonne, elimine, abandono, abandonou, "
    "nao terminou, retirado, eliminado, ausfall, ausgefallen, ausgeschieden, ausf, aufgabe, aufgegeben, rit, ritirato, "
    "ritirata, ritiro, eliminato, no termino, uitgevallen, opgave, nu, brot, eliminee, eliminada, hors course",
    Status.DISQUALIFIED: "dsq, dq, disq, disqualified, ex, exc, excl, excluded, disqualifie, disqualifiee, exclu, "
    "desclassificado, desqualificado, disqualifiziert, sq, squalificato, squalificata, escluso, des, descalificado, "
    "descalificada, excluido, gediskwalificeerd, dk, desclassificada, disqualification, desclassificacao",
    Status.DID_NOT_START: "dns, did not start, wd, withdrawn, withdrew, np, non partant, forfait, nl, nao largou, "
    "nao partiu, nicht gestartet, non partito, no salio, no partio, no largo, niet gestart, non partante",
    Status.NOT_CLASSIFIED: "nc, not classified, non classe, nao classificado, nicht gewertet, nicht klassifiziert, "
    "non classificato, no clasificado, non classee, nao classificada, sem classificacao",
    Status.DID_NOT_QUALIFY: "dnq, dnpq, nq, npq, did not qualify, did not prequalify, non qualifie, nao qualificado, "
    "nicht qualifiziert, non qualificato, no calificado, no se clasifico, non qualifiee, nao qualificada, "
    "nao se qualificou",
    ABSENT: "dna, dnp, x, -, --, –, —, /, ·, absent, abs, absente, absence, did not attend, ausente, faltou, abwesend, "
    "fehlt, assente, afwezig, n a, tbd, tbc, away, no show, excused",
}
STATUSES = {word: meaning for meaning, words in _STATUS_WORDS.items() for word in words.split(", ")}
LAPS_DOWN = re.compile(r"\d+ ?(l|laps?|tours?|voltas?|runden?|gir[oi]|vueltas?)")
RETIREMENT_REASONS = _any_of(
    "accident, acidente, accidente, incidente, unfall, crash, crashed, collision, spun off, engine, moteur, motor, "
    "motore, gearbox, brakes, suspension, bodywork, tires, tyres, overshoot, carrosserie, carroceria, freins, freios, "
    "pneus, tenue de route, suspensao, accrochage, colisao, sortie de virage, passou reto, tete a queue"
)
_CAUSE_WORDS = {
    Cause.BODYWORK: "carrosserie, carroceria",
    Cause.HEAVY_OVERSHOOT: "grosse sortie de virage, sortie de virage bien trop peu de pneus, "
    "passou reto faltando muitos pontos de pneus",
    Cause.OVERSHOOT: "sortie de virage, passou reto, passar reto",
    Cause.BLOCKED: "blocage, bloqueio",
    Cause.ENGINE: "moteur, motor",
    Cause.SUSPENSION: "tenue de route, suspensao",
    Cause.TIRES: "pneus",
    Cause.SPOILER: "aileron",
    Cause.BRAKES: "freins, freios",
    Cause.COLLISION: "accrochage, colisao",
    Cause.OTHER: "autre, outro, outra",
}
CAUSES = {fold(word): cause for cause in Cause for word in (cause.value, cause.label, *_CAUSE_WORDS[cause].split(", "))}
YES = _any_of("yes, y, true, x, 1, p, pole, oui, ja, si, sim, vrai, verdadeiro, wahr, ✓, ✔, ✅, *")
NO = _any_of("no, n, false, 0, non, nein, nee, nao, faux, falso, falsch, -, –")
PIT_LANE = _any_of("pl, pit, pit lane, pitlane, pits, stands, box, boxes, 0")
DITTO = frozenset(('"', "''", "〃", "”", "“", "„", "idem", "ditto", "dito"))
SPELT_PLACES = (
    _any_of(
        "winner, who won, first, premier, vainqueur, gagnant, primeiro, vencedor, sieger, vincitore, "
        "ganador, winnaar, 🥇"
    ),
    _any_of("second, runner up, deuxieme, segundo, zweiter, secondo, 🥈"),
    _any_of("third, troisieme, terceiro, dritter, terzo, tercero, 🥉"),
    *map(_any_of, ("fourth, quatrieme, quarto", "fifth, cinquieme, quinto", "sixth, sixieme, sexto")),
    *map(_any_of, ("seventh, septieme, setimo", "eighth, huitieme, oitavo", "ninth, neuvieme, nono")),
    _any_of("tenth, dixieme, decimo"),
)
MONTHS = (
    "january janvier janeiro januar janner gennaio enero januari",
    "february fevrier fevereiro februar febbraio febrero februari",
    "march mars marco marz mrz marzo maart mrt",
    "april avril abril aprile",
    "may mai maio maggio mayo mei",
    "june juin junho juni giugno junio",
    "july juillet julho juli luglio julio",
    "august aout agosto augustus",
    "september septembre setembro settembre septiembre",
    "october octobre outubro oktober ottobre octubre",
    "november novembre novembro noviembre",
    "december decembre dezembro dezember dicembre diciembre",
)
# As a pattern for a date's own text, with its accents: Sunday, dim., sábado, segunda-feira.
WEEKDAY = (
    r"(?:\w+day|mon|tue|wed|thu|fri|sat|sun|lun(?:di)?|mardi|mar(?=\.)|mer(?:credi)?|jeu(?:di)?|ven(?:dredi)?|"
    r"sam(?:edi)?|dim(?:anche)?|(?:segunda|ter[cç]a|quarta|quinta|sexta)(?:-feira)?|seg|ter|qu[ai]|sex|"
    r"s[aá]b(?:ado)?|dom(?:ingo)?)\.?,? "
)

RACE_NAMES = re.compile(
    r"\b(grand prix|gp|gran premio|grande premio|grosser preis|monaco|monza|spa|imola|silverstone|zandvoort|suzuka|"
    r"hockenheim|interlagos|estoril|magny cours|montreal|barcelona|nurburgring|hungaroring|melbourne|sepang|le mans)\b"
)
TEAMS_TITLE = re.compile(
    r"\b(teams|constructors?|constructeurs|construc?tores|costruttori|konstrukteur\w*|ecuries|equip[aeo]s|scuderie|"
    r"squadre|escuderias|team ?(standings|table|championship|points|wertung))\b|^(team|ecurie|equipe)$"
)
NOT_A_RACE = re.compile(
    r"\b(standings|overall|totals?|general|gesamt\w*|geral|generale|entry list|entries|entrants|roster|line ?up|"
    r"sign ?ups?|inscri\w+|engages|iscritti|(starter|teilnehmer|nenn)liste|grid|grille|startaufstellung|quali\w*|"
    r"practice|essais|treinos?|training|partants|escalacao)\b|^(drivers|drivers? championship|points)$"
)
RESULTS_TITLE = re.compile(
    r"\b(results?|resultats?|resultados?|risultat[oi]|ergebnis(se)?|classement|classifica\w*|clasificacion|uitslag|"
    r"championship|championnat|campeonato|finishing order|ordre d arrivee|ordem de chegada|"
    r"(race|round|course|manche|corrida|etapa) \d+)\b"
)
