import { counted } from "../../../../locales/plural.ts";
import type { en } from "./en.ts";

const owner = { player: "des Spielers", banker: "der Bank" };
const ordinal = ["Erste", "Zweite", "Dritte"];

export const de: typeof en = {
  shoe: (number) => `Schlitten ${number}`,
  steps: {
    shuffle: "Neuen Schlitten mischen",
    shuffleHint: "Räumen Sie alle alten Karten ab und stecken Sie die Schneidekarte.",
    shoeIsIn: "Der neue Schlitten ist bereit",
    burnCard: "Erste Karte zeigen",
    burn: (cards) => `${counted(cards, "Karte", "Karten")} verbrennen`,
    burnHint: "Verdeckt. Dann die Einsätze öffnen.",
    cardTo: {
      player: "Karte an den Spieler",
      banker: "Karte an die Bank",
    },
    thirdTo: {
      player: "Dritte Karte an den Spieler",
      banker: "Dritte Karte an die Bank",
    },
    cardToPlace: (place) => `Karte auf Platz ${place}`,
    carriedTo: (place) => `Übrige Karte auf Platz ${place}`,
    carriedHint: "Verdeckt. Sind zwei übrig, zuerst die des Spielers.",
    dealFour: "Vier Karten verdeckt geben",
    faceDown: "Verdeckt.",
    turn: (side, nth) => `${ordinal[nth]} Karte ${owner[side]} umdrehen`,
    squeeze: (side, nth) => `${ordinal[nth]} Karte ${owner[side]} squeezen`,
    thenReveal: "Drücken Sie „Gezeigt“, sobald sie zu lesen ist.",
    thenEnter: "Geben Sie sie ein, sobald sie zu lesen ist.",
    reveal: "Gezeigt",
    check: "Vergleichen Sie den Bildschirm mit den Karten.",
  },
  actions: {
    discard: "Ablegen",
    discardEntry: "Abzulegende Karte eingeben",
    discardCarried: "Übrige ablegen",
    discardCarriedQuestion: "Legen Sie die übrigen Karten verdeckt beiseite. Es werden dann neue gegeben.",
    cutCard: "Schneidekarte",
    cutCardQuestion: "Die Runde ist dann die letzte des Schlittens. Das ist endgültig.",
    newShoe: "Neuer Schlitten",
    newShoeQuestion: "Dieser Schlitten endet dann vor seiner Schneidekarte.",
  },
  forms: {
    void: {
      name: "Diese Runde annullieren",
      note: "Alle Einsätze gehen zurück, die Karten bleiben aus dem Schlitten. Die Spieler sehen den Grund.",
    },
    correct: {
      name: "Gezahlte Runde korrigieren",
      note: "Geben Sie beide Hände ein, wie sie wirklich waren, etwa 9S KD. Die Differenzen werden sofort gezahlt und zurückgefordert; was ein Guthaben nicht deckt, wird zur Schuld. Die Spieler sehen den Grund.",
    },
    playersCards: "Karten des Spielers",
    bankersCards: "Karten der Bank",
    voidPaid: {
      name: "Gezahlte Runde annullieren",
      note: "Verlorene Einsätze gehen zurück, Gewinne werden zurückgefordert. Das ist endgültig. Die Spieler sehen den Grund.",
    },
    "suspend-side-bets": {
      name: "Nebenwetten aussetzen",
      note: "Ab der nächsten Runde.",
    },
    "resume-side-bets": {
      name: "Nebenwetten erlauben",
      note: "Ab der nächsten Runde.",
    },
  },
  refusals: {
    unknown_code: "Unbekannte Karte. Bitte erneut eingeben.",
    bad_card: "Schreiben Sie Karten als Wert und Farbe, etwa 9S KD.",
    impossible_card: "Unmögliche Karte: Im Schlitten ist keine solche mehr.",
    coup_finished: "Eine Karte zu viel. Ablegen, falls sie den Schlitten verlassen hat.",
    reveal_first: "Eine Karte zu viel. Zeigen Sie zuerst die liegenden Karten.",
    coup_unfinished: "Die Hände sind nicht fertig.",
    nothing_to_reveal: "Keine Karte ist bereit zum Zeigen.",
    place_taken: "Dieser Platz hat seine Karte.",
    carry_mismatch: "Das ist nicht die übrige Karte. Erneut scannen oder die Aufsicht rufen.",
    nothing_carried: "Es ist keine übrige Karte mehr zu geben.",
    carried_first: "Damit wird eine übrige Karte gespielt. Legen Sie erst die übrigen Karten ab.",
    no_shoe: "Der Tisch braucht einen neuen Schlitten.",
    burn_first: "Zeigen Sie zuerst die erste Karte.",
    cut_card_out: "Die Schneidekarte ist schon heraus.",
    bad_coup: "Diese Hände folgen nicht den Ziehregeln.",
    same_coup: "Die Runde hat diese Karten bereits.",
  },
};
