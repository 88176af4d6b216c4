import { counted } from "../../../locales/plural.ts";
import type { en } from "./en.ts";

export const de: typeof en = {
  title: "Baccarat",
  noCommissionTitle: "Baccarat ohne Kommission",
  sideBetsTitle: "Baccarat mit Nebenwetten",
  speedTitle: "Speed-Baccarat",
  studioTitle: "Studio-Baccarat",
  procedures: { squeeze: "Baccarat Squeeze", "six-scanner": "Baccarat 6 Scanner" },
  faceDown: "verdeckt",
  squeezing: { player: "Squeeze für den Spieler", banker: "Squeeze für die Bank" },
  entry: {
    typed: "Von Hand erfasst:",
    allRead: "Der Schlitten hat alle Karten gelesen.",
    allTyped: "Der Dealer hat die Karten erfasst.",
    byShoe:
      "Der Schlitten liest jede Karte beim Ziehen. Gelingt das nicht, erfasst der Dealer die Karte, und der Tisch zeigt es an.",
    byDealer: "Der Dealer scannt oder tippt jede Karte.",
    cardsDecide:
      "Es gelten die echten Karten. Zeigt der Bildschirm eine andere Karte, korrigiert die Aufsicht die Runde.",
  },
  takenBack: "Zurückgenommen:",
  takenBackCall: "Der Dealer hat eine Karte zurückgenommen.",
  bets: {
    player: "Spieler",
    banker: "Bank",
    tie: "Unentschieden",
    "player-pair": "Spieler-Paar",
    "banker-pair": "Bank-Paar",
    "either-pair": "Beliebiges Paar",
    "perfect-pair": "Perfektes Paar",
    big: "Groß",
    small: "Klein",
    "super-6": "Super 6",
    "player-bonus": "Spieler-Bonus",
    "banker-bonus": "Bank-Bonus",
    "player-three-card-8": "Spieler 3-Karten-8",
    "banker-three-card-7": "Bank 3-Karten-7",
    "lucky-6": "Lucky 6",
    "lucky-7": "Lucky 7",
    "super-lucky-7": "Super Lucky 7",
    "tiered-pair": "Stufen-Paar",
    "small-6": "Kleine 6",
    "big-6": "Große 6",
  },
  egalite: "Egalité",
  egaliteNote: "Unentschieden mit genau dieser Punktzahl",
  sixPays: (odds) => `(6 zahlt ${odds})`,
  sevenIsPush: "(3-Karten-7: zurück)",
  push: "Einsatz zurück",
  moreBets: "Mehr",
  natural: "Natural",

  lines: {
    result: { player: "der Spieler gewinnt", banker: "die Bank gewinnt", tie: "Unentschieden" },
    resultWith: {
      player: (total) => `der Spieler gewinnt mit ${total}`,
      banker: (total) => `die Bank gewinnt mit ${total}`,
      tie: (total) => `Unentschieden mit ${total}`,
    },
    total: {
      player: (total) => `die Punktzahl des Spielers ist ${total}`,
      banker: (total) => `die Punktzahl der Bank ist ${total}`,
    },
    handCards: {
      player: (cards) => `der Spieler hat ${cards} Karten`,
      banker: (cards) => `die Bank hat ${cards} Karten`,
    },
    opensWith: {
      player: (pair) => `die ersten zwei Karten des Spielers sind ${pair}`,
      banker: (pair) => `die ersten zwei Karten der Bank sind ${pair}`,
    },
    anyPair: "ein Paar",
    pairs: { none: "kein Paar", mixed: "ein Paar in zwei Farben", suited: "ein Paar in einer Farbe" },
    winningTotal: (total) => `die Gewinnerhand hat ${total}`,
    margin: (points) => `der Abstand beträgt ${points}`,
    cards: (cards) => `es werden ${cards} Karten gespielt`,
    natural: "mit Natural",
    noNatural: "ohne Natural",
    pairsMatch: "beide Hände beginnen mit einem Paar desselben Rangs",
    noPairsMatch: "die Hände beginnen nicht mit zwei Paaren desselben Rangs",
    anyRound: "jede andere Runde",
    and: ", und ",
  },

  phases: {
    waiting: "Öffnet in Kürze",
    shuffling: "Es wird neu gemischt",
    ready: "Neuer Kartenschlitten",
    betting: "Ihre Einsätze, bitte",
    accepting: "Nichts geht mehr",
    dealing: "Nichts geht mehr",
    paid: "Ergebnis",
    void: "Runde annulliert",
  },
  waitingForDealer: "Warten auf einen Dealer",
  draws: { player: "Spieler zieht", banker: "Bank zieht" },
  wins: { player: "Spieler gewinnt", banker: "Bank gewinnt" },
  winsBy: (wins, high, low) => `${wins} ${high} zu ${low}`,
  tieAt: (total) => `Unentschieden mit ${total}`,
  burnt: (cards) => `${counted(cards, "Karte", "Karten")} abgelegt`,
  cutCardCall: "Die Schneidekarte. Dies ist die letzte Runde des Kartenschlittens.",
  lastRound: "Letzte Runde des Schlittens",
  shoeAndRound: (shoe, round) => `Schlitten ${shoe} · Runde ${round}`,
  sideBetsUntil: (round) => `Nebenwetten bis Runde ${round}`,
  sideBetsClosed: "Nebenwetten geschlossen",
  discarded: "Aussortiert:",
  winners: (count, amount) => `${counted(count, "Gewinn", "Gewinne")} · ${amount}`,
  topWinners: "Höchste Gewinne",
  opposite_bets: (bets) => `Sie können in einer Runde nicht zugleich auf ${bets.join(" und ")} setzen.`,
  noWin: "Kein Gewinn in dieser Runde.",
  leftOut: (bets) => `Nicht verfügbar, daher nicht wiederholt: ${bets}.`,

  cardsAgree: (cards) =>
    `Der ganze Schlitten stimmt mit seinem Startwert überein: ${counted(cards, "Karte", "Karten")}.`,
  notDisclosed: "Dieser Schlitten ist noch im Spiel. Sein Startwert wird gezeigt, sobald der nächste kommt.",

  refusals: {
    side_bets_closed: "Diese Nebenwette ist in dieser Runde geschlossen.",
  },

  help: {
    aimTitle: "Das Ziel",
    aim: "Es werden zwei Hände gegeben, Spieler und Bank. Setzen Sie auf die Hand, die näher an 9 herankommt, oder auf Unentschieden.",
    values:
      "Ein Ass zählt 1, Zwei bis Neun zählen ihren Wert, Zehnen und Bilder 0. Die Punktzahl einer Hand ist die letzte Ziffer ihrer Summe: 7 und 8 ergeben 5.",

    playTitle: "Setzen",
    placing: (seconds) =>
      `Wählen Sie einen Jeton und tippen Sie dann auf beliebige Felder. Sie haben ${counted(seconds, "Sekunde", "Sekunden")} Zeit, und jeder Einsatz gilt, sobald er liegt. Sie dürfen jede Runde aussetzen. Jede Wette außer Spieler, Bank und Unentschieden ist eine Nebenwette und braucht keine Hauptwette.`,
    controls:
      "Rückgängig nimmt Ihre letzte Aktion zurück; gedrückt gehalten nimmt es alle Einsätze zurück. Verdoppeln verdoppelt alle Ihre Einsätze. Wiederholen fügt die Einsätze der letzten Runde hinzu, die Sie hier gespielt haben.",
    sideBetsUntil: (round) => `Nebenwetten werden bis einschließlich Runde ${round} jedes Kartenschlittens angenommen.`,

    drawingTitle: "Die dritte Karte",
    drawing: [
      "Jede Hand erhält zwei Karten. Hat eine davon 8 oder 9 (ein Natural), zieht niemand.",
      "Sonst zieht der Spieler bei 0–5 und bleibt bei 6–7 stehen. Blieb er stehen, zieht die Bank bei 0–5. Hat er gezogen, entscheidet der Wert dieser Karte:",
    ],
    bankerHas: "Die Bank hat",
    drawsOn: "Sie zieht bei dieser dritten Karte des Spielers",
    always: "jede",
    notEight: "jede außer 8",
    never: "zieht nie",

    linesNote:
      "Eine Wette zahlt einmal, nach der ersten ihrer Zeilen, die zutrifft. Trifft keine zu, ist der Einsatz verloren. Ein Paar sind zwei Karten desselben Rangs. Farben sind ♠, ♥, ♦ und ♣.",
    betsUntil: (bets, round) => `Nur bis einschließlich Runde ${round}: ${bets}.`,
    returnsNote:
      "Die Auszahlungsquote ist der Anteil aller Einsätze, der auf lange Sicht wieder ausgezahlt wird. Sie ist für einen vollen Kartenschlitten dieses Tisches exakt berechnet.",

    procedures: {
      squeeze: [
        "Regeln und Auszahlungen sind die üblichen. Die Karten werden verdeckt gegeben. Die Seite mit mehr Wetten, nach Anzahl und nicht nach Betrag, wird zuerst gezeigt: Ihre erste Karte wird umgedreht, die zweite langsam aufgebogen. Dann wird die andere Seite umgedreht.",
        "Auch die dritte Karte dieser Seite wird aufgebogen, und zwar zuerst. Zieht die Bank nicht, wird die dritte Karte des Spielers immer aufgebogen. Bei gleicher Anzahl gilt das für beide Seiten, den Spieler zuerst.",
      ],
      "six-scanner": [
        "Regeln und Auszahlungen sind die üblichen. Sechs Karten werden verdeckt auf sechs Plätze gegeben: zwei je Hand und je eine dritte, falls sie zieht. Jede Hand zieht von ihrem eigenen Platz.",
        "Eine nicht benötigte dritte Karte bleibt verdeckt, zählt nicht für Groß oder Klein und eröffnet das nächste Geben. Am Ende eines Schlittens wird sie abgelegt.",
      ],
    },

    shoeTitle: "Der Kartenschlitten",
    decks: (decks) => `Der Kartenschlitten enthält ${counted(decks, "Kartenspiel", "Kartenspiele")} zu 52 Karten.`,
    cutCardAt: (cards) => `${cards} Karten vor seinem Ende steckt eine Schneidekarte.`,
    cutCardByDealer: "Nahe seinem Ende steckt der Dealer eine Schneidekarte ein.",
    cutCard: "Die Runde, in der sie erscheint, ist die letzte; danach werden alle Karten ersetzt und gemischt.",
    burn: "Die erste Karte eines Schlittens wird gezeigt, und so viele Karten, wie sie zählt, werden verdeckt abgelegt. Bei einer Zehn oder einem Bild sind es zehn.",

    fairnessTitle: "Das Mischen",
    fairness:
      "Jede Mischung entsteht aus einem geheimen Startwert. Sein Fingerabdruck (SHA-256) wird einen Schlitten im Voraus gezeigt, der Startwert selbst nach dem Ende des Schlittens. Die Reihenfolge der Karten lässt sich nach den Einsätzen also nicht unbemerkt ändern.",
    thisCommitment: "Fingerabdruck dieses Schlittens",
    nextCommitment: "Fingerabdruck des nächsten Schlittens",
    lastCommitment: "Fingerabdruck des letzten Schlittens",
    lastDisclosure: "Der Text mit diesem Fingerabdruck",
  },
};
