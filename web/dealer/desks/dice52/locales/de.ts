import type { en } from "./en.ts";

export const de: typeof en = {
  die: (die, pips) => `Würfel ${die} zeigt ${pips}`,
  noRoll: "Ungültiger Wurf",
  series: (number) => `Wurfserie ${number}`,
  afterSeries: (number) => `Übrige Einsätze nach Wurfserie ${number}`,
  steps: {
    newSeries: "Neue Wurfserie öffnen",
    throw: "Würfeln",
    again: "Erneut würfeln",
    throwHint: (shooter) => `Für ${shooter}. Dann beide Würfel eingeben, etwa 34.`,
    check: "Vergleichen Sie den Bildschirm mit den Würfeln.",
  },
  forms: {
    void: {
      name: "Wurfserie annullieren",
      note: "Einsätze auf dem Tisch gehen zurück, Gezahltes bleibt gezahlt. Die Spieler sehen den Grund.",
    },
    adjust: {
      name: "Gezahlten Wurf ausgleichen",
      note: "Der Wurf bleibt bestehen, da spätere auf ihm aufbauen. Ein Spieler erhält oder zahlt den Betrag und sieht den Grund.",
    },
    stranger: "Dieser Wurf hat keine Wette dieses Spielers abgerechnet. Prüfen Sie die Nummer.",
    player: "Nummer des Spielers",
    amount: "Betrag, mit Minus zum Zurückfordern",
  },
  refusals: {
    unreadable: "Geben Sie zwei Würfel von 1 bis 6 ein, etwa 34.",
    already_rolled: "Die Würfel sind erfasst. Bestätigen oder zurücknehmen.",
    bad_amount: "Geben Sie einen Betrag ein, etwa 70 oder -12,50.",
    no_throw: "In dieser Runde gab es keinen Wurf.",
    no_dice: "Geben Sie zuerst die Würfel ein.",
    unknown_player: "Es gibt keinen Spieler mit dieser Nummer.",
  },
};
