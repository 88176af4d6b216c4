import type { en } from "./en.ts";

export const de: typeof en = {
  title: "Solo-Baccarat",
  ownPace: "In Ihrem Tempo",
  selectedBet: "Auswahl",
  allBets: "Alle",
  controls: {
    deal: "Geben",
    rebet: "Wiederholen",
    double: "Alle Einsätze verdoppeln",
    clear: "Alle Einsätze entfernen",
    "double-one": "Gewählten Einsatz verdoppeln",
    "remove-one": "Gewählten Einsatz entfernen",
    shuffle: "Mischen",
  },

  moves: { shuffle: "Mischen", seed: "Ihr eigener Startwert", pick: "Karte aufdecken" },

  bonusTitle: "Jackpot-Bonus",
  pickHint:
    "Decken Sie Karten auf, bis drei derselben Farbe (♣ ♦ ♥ ♠) offen liegen. Sie gewinnen den Jackpot dieser Farbe.",
  drawnNote: "Die Stufe wurde zu Beginn des Bonus ausgelost. Ihre Wahl deckt sie nur auf.",
  faceDown: (position) => `Karte ${position}, verdeckt`,
  matches: (suit, count) => `${suit}, ${count} von 3`,
  levelWon: (suit) => `${suit}-Jackpot gewonnen`,
  playOn: "Weiterspielen",

  notDisclosed:
    "Dieser Schlitten ist noch im Spiel. Sein Startwert wird nach seinem Ende gezeigt; Mischen beendet ihn sofort.",
  seed: {
    title: "Ihr eigener Startwert",
    about:
      "Ein beliebiger Text von Ihnen fließt in Ihren nächsten Schlitten ein. Auf dessen Startwert hat sich der Tisch schon festgelegt, er kann die Reihenfolge der Karten also nicht ausgesucht haben. Ein Startwert gilt für einen Schlitten.",
    random: "Zufällig",
    saveAndShuffle: "Speichern und mischen",
    saved: "Ihr nächster Schlitten verwendet diesen Startwert.",
    keptShoe: "Dieser Schlitten ist neu und enthält Ihren Startwert. Deshalb bleibt er im Spiel.",
    removed: "Ihr nächster Schlitten verwendet keinen Startwert von Ihnen.",
  },

  refusals: {
    wrong_round: "Sie haben in einem anderen Fenster weitergespielt. Bitte versuchen Sie es erneut.",
    too_many_actions: "Spielen Sie eine Runde, bevor Sie erneut mischen.",
    bonus_first: "Beenden Sie zuerst den Jackpot-Bonus.",
    no_bonus: "Dieser Bonus ist vorbei.",
    already_turned: "Diese Karte ist schon aufgedeckt.",
    bad_seed: "Ein Startwert hat bis zu 64 sichtbare Zeichen.",
  },

  help: {
    placing:
      "Wählen Sie einen Jeton, tippen Sie auf beliebige Wettfelder und drücken Sie Geben. Es läuft keine Uhr. Gesetzt wird erst beim Geben, und ohne Einsatz wird keine Runde gespielt.",
    controls:
      "Wiederholen legt die Einsätze Ihrer letzten Runde aus. ×2 verdoppelt und ✕ entfernt alle Einsätze oder den gewählten: den zuletzt angetippten oder in der Liste ausgewählten.",
    shoe: "Der Schlitten gehört Ihnen allein und bleibt zwischen Ihren Besuchen erhalten. Mischen ersetzt ihn zwischen zwei Runden. Ein neuer Schlitten leert die Ergebnistafeln und ihre Zähler.",
    withoutJackpot: "Der Jackpot kommt hinzu.",
    bonus: (stake) =>
      `Nach der Auszahlung jeder Runde kann zufällig der Bonus beginnen. Die Chance ist der gesamte Einsatz der Runde geteilt durch ${stake}. Sie decken dann von zwölf Karten, drei je Farbe, so viele auf, bis drei einer Farbe offen liegen, und gewinnen deren Topf. Jeder Einsatz kann jede Stufe gewinnen.`,
    drawn:
      "Die Stufe wird zu Beginn des Bonus mit den Chancen unten ausgelost. Ihre Wahl deckt sie nur auf: Welche Karten Sie wählen, ändert nichts.",
    level: "Stufe",
    share: "Anteil der Boni",
    start: "Startbetrag",
    funding: (share, added) =>
      `Das Haus zahlt ${share} jedes Einsatzes zu gleichen Teilen in die Töpfe und füllt einen Topf nach dem Gewinn wieder auf. Auf lange Sicht erhöht der Jackpot die Auszahlungsquote jeder Wette um ${added}.`,
    ending:
      "Wird der Jackpot abgeschaltet, beginnt kein neuer Bonus; ein begonnener wird noch ausgezahlt. Die Töpfe behalten ihr Geld, bis er wieder läuft, sofern das Casino es nicht protokolliert umbucht. Dieses Geld ist dann nicht mehr zu gewinnen.",
    race: "Alle Solo-Spieler teilen sich die Töpfe. Sie gewinnen einen Topf so, wie er beim Aufdecken Ihrer dritten Karte steht; hat ihn gerade jemand gewonnen, erhalten Sie den neu gestarteten. Ein unfertiger Bonus wartet auf Sie und wird nie für Sie aufgedeckt.",
  },
};
