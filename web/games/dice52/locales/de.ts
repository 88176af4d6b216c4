import { counted } from "../../../locales/plural.ts";
import type { en } from "./en.ts";

export const de: typeof en = {
  bets: {
    base: "Pflichteinsatz",
    seven: "Sieben",
    bonus: "Werferbonus",
    ladder: "Sieben gewonnen, auf der Leiter",
    odds: (field) => `Feld ${field}`,
    double: (pips) => `${pips}er-Pasch`,
    total: (total) => `Summe ${total}`,
    white: (name) => `${name}, weiß`,
  },
  mainGame: "Hauptspiel",
  start: "Start",
  shortBonus: "Bonus",
  chipField: (field, prize) => `Feld ${field} zahlt ${prize}.`,
  atField: (field) => `Die Einsätze stehen auf Feld ${field} von 52`,
  blackNote: "Schwarz: Der nächste Wurf entscheidet",
  whiteNote: "Weiß: zahlt jedes Mal, bis eine 7 fällt",
  takeDownNote: "Antippen nimmt einen Jeton zurück",
  takeDown: "Zurücknehmen",
  latest: "Letzte Würfe",
  secured: "Gesichert",
  seriesAndThrow: (series, thrown) => `Wurfserie ${series} · Wurf ${thrown}`,

  seats: "Plätze",
  seat: "Platz",
  you: "Sie",
  free: "Frei",
  sit: "Spielen",
  leave: "Gehen",
  leaving: "Geht",
  playing: "Spielt",
  watching: "Am Tisch",
  hasTheDice: "hat die Würfel",

  phases: {
    waiting: "Öffnet in Kürze",
    betting: "Ihre Einsätze, bitte",
    accepting: "Nichts geht mehr",
    throwing: "Nichts geht mehr",
    landed: "Die Würfel liegen",
    paid: "Ergebnis",
    empty: "Kein Wurf",
    void: "Serie annulliert",
  },
  newSeries: "Neue Wurfserie",
  sideBets: "Nebenspiel",
  yourThrow: "Ihr Wurf",
  throw: "Werfen",
  secondsToThrow: (seconds) => `Noch ${counted(seconds, "Sekunde", "Sekunden")} zum Werfen`,
  mainLeftOut: "Alle sechs Plätze sind besetzt. Das Hauptspiel wurde deshalb nicht wiederholt.",
  moves: {
    sit: "Hinsetzen",
    leave: "Aufstehen",
    join: "Wiederholen",
    "take-down": "Zurücknehmen",
    ride: "Weiterspielen der Sieben",
    collect: "Kassieren",
    ready: "Werfen",
    throw: "Werfen",
  },
  takenBack: "Eingabe storniert",
  noRoll: "Ungültiger Wurf",
  seven: "Sieben!",
  thrown: (total) => `${total} · Ein Feld vor`,
  reachedTheEnd: "Alle 52 Felder!",
  hints: {
    join: (base) => `Ohne 7 geht es ein Feld vor. Setzen Sie auf ein goldenes Ziel (plus ${base} auf Start).`,
    full: "Alle sechs Plätze sind besetzt. Sie können auf Schwarz und Weiß setzen.",
    youAreIn: "Sie sind dabei. Jeder Wurf außer 7 rückt Ihre Einsätze ein Feld vor.",
    alone: "Sie sind dabei und allein am Tisch. Sie können sofort werfen.",
    youShoot: "Sie sind dabei und werfen. Jeder Wurf außer 7 rückt die Einsätze ein Feld vor.",
    watching: "Sie können zur nächsten Serie einsteigen. Schwarz und Weiß sind schon offen.",
    next: (field, throws, pays) =>
      `Noch ${counted(throws, "Wurf", "Würfe")} ohne 7, dann zahlt Feld ${field} Ihnen ${pays}.`,
    prize: (amount) => `${amount} auf den Pflichteinsatz`,
    toTheEnd: (throws) => `Noch ${counted(throws, "Wurf", "Würfe")} ohne 7, dann erreicht die Serie Feld 52.`,
    throwNow: "Drücken Sie „Werfen“, sonst wirft gleich der Tisch für Sie.",
    ended: "Eine 7 beendet die Serie und nimmt die noch nicht ausgezahlten Einsätze.",
    nobody: "Niemand ist im Hauptspiel, daher gehen schwarze Einsätze zurück.",
    bonus: (amount) => `Der Werfer gewinnt den Bonus von ${amount}.`,
  },
  ladder: {
    won: (sevens) => (sevens > 1 ? `${sevens} Siebenen in Folge!` : "Ihre Sieben hat gewonnen!"),
    note: "Kassiert wird, wenn nichts mehr geht. Wer weiterspielt, gewinnt nur mit einer 7.",
    riding: "Ihr Einsatz steht auf einer weiteren Sieben.",
    collect: (amount) => `${amount} kassieren`,
    ride: (amount) => `Weiter um ${amount}`,
  },

  throwsAgree: (throws) =>
    `Die ganze Wurfserie stimmt mit ihrem Startwert überein: ${counted(throws, "Wurf", "Würfe")}.`,
  notDisclosed: "Diese Wurfserie läuft noch. Ihr Startwert wird nach ihrem Ende gezeigt.",

  refusals: {
    compulsory_pair: "Tippen Sie ein goldenes Quotenfeld an. Die {limit} auf Start kommen dann dazu.",
    series_under_way: "Die Wurfserie läuft. Zur nächsten können Sie einsteigen.",
    not_seated: "Nehmen Sie zuerst einen freien Platz.",
    table_full: "Alle sechs Plätze sind besetzt.",
    seat_taken: "Dieser Platz wurde gerade besetzt.",
    seat_in_play: "Sie können nach dieser Wurfserie den Platz wechseln.",
    not_white: "Nur weiße Einsätze lassen sich zurücknehmen.",
    not_staked: "So viel haben Sie nicht auf diesem Feld.",
    no_seven: "Sie haben keine gewonnene Sieben.",
    not_alone: "Es spielt jetzt noch jemand mit, deshalb läuft die Setzzeit weiter.",
    not_shooter: "Sie haben die Würfel nicht.",
    not_now: "Jetzt kann nicht geworfen werden.",
    croupier_throws: "An diesem Tisch wirft der Croupier für Sie.",
    betting_closed: "Nichts geht mehr. Warten Sie auf den nächsten Wurf.",
    nothing_to_rebet: "Es gibt keinen Einsatz, der sich jetzt wiederholen lässt.",
  },

  help: {
    aimTitle: "Das Ziel",
    aim: "Eine Person, der Werfer, wirft zwei Würfel so lange wie möglich ohne Sieben. Jede andere Summe rückt die Einsätze auf der roten Bahn ein Feld vor, und unterwegs werden sie ausgezahlt. Eine Wurfserie endet mit einer Sieben oder auf Feld 52.",
    joining: (base) =>
      `Bis zu sechs Personen mit Platz steigen vor einer Wurfserie ein: mit dem Pflichteinsatz von ${base} auf Start und einem Einsatz auf mindestens einem Quotenfeld. Ein Tippen auf ein Quotenfeld setzt beides und sucht Ihnen einen Platz. Ab dem ersten Wurf lassen sich diese Einsätze nicht mehr ändern, und eine Sieben nimmt alles, was noch nicht ausgezahlt ist.`,
    oddsFields:
      "Ein Quotenfeld zahlt seine Quote und gibt den Einsatz zurück, sobald es erreicht ist. Rauten nehmen höhere Einsätze an als Rechtecke.",
    chance: (chance) => `Chance ${chance}`,
    chipFields: "Jetonfelder",
    prize: "Gewinn",
    chipFieldsPay: (base) =>
      `Sie belohnen den Pflichteinsatz. Jedes zahlt seinen Betrag, wenn es erreicht wird, und das erste gibt auch die ${base} zurück.`,
    baseReturn: (without, withBonus) =>
      `Die Auszahlungsquote des Pflichteinsatzes beträgt ${without}, mit dem Werferbonus ${withBonus}.`,
    bonus: (share, part, chance) =>
      `Von jedem Pflichteinsatz geht ${share} in einen Topf. Erreicht eine Wurfserie Feld 52 (Chance ${chance}), erhält der Werfer ${part} davon, und der Rest bildet den nächsten Topf.`,
    bonusShare: (share) =>
      `In Ihrer Währung ist der Pflichteinsatz weniger wert als in einer anderen an diesem Tisch. Als Werfer erhalten Sie deshalb ${share} davon. Der Rest bleibt im Topf.`,
    blackTitle: "Schwarze Felder",
    black:
      "Am Nebenspiel können alle teilnehmen, vor jedem Wurf und ohne Platz. Über ein schwarzes Feld entscheidet der nächste Wurf. Ist niemand im Hauptspiel, wird nicht geworfen, und schwarze Einsätze gehen zurück.",
    ladderTitle: "Die Siebener-Leiter",
    ladder:
      "Gewinnt die Sieben, können Sie kassieren oder den Einsatz für eine höhere Quote auf einer weiteren Sieben stehen lassen. Bei jedem anderen Wurf ist er dann verloren. Sie können sich umentscheiden, bis nichts mehr geht; dann wird eine kassierte Sieben ausgezahlt. Die oberste Stufe wird sofort ausgezahlt.",
    untouchedCollected: "Wählen Sie nichts, wird Ihr Gewinn kassiert.",
    untouchedRides: "Wählen Sie nichts, bleibt Ihr Einsatz stehen.",
    sevens: "Siebenen in Folge",
    whiteTitle: "Weiße Felder",
    white:
      "Ein weißer Einsatz wird bei jedem Treffer bezahlt und bleibt stehen, bis ihn eine Sieben nimmt. Solange gesetzt wird, können Sie ihn erhöhen oder „Zurücknehmen“ wählen und ihn antippen, um ihn zu senken. Seine Auszahlungsquote gilt je Wurf, der über ihn entscheidet.",
    tableTitle: "Am Tisch",
    turns:
      "Nach jeder Wurfserie wandern die Würfel im Uhrzeigersinn unter denen weiter, die im Hauptspiel sind. Wer dazukommt, den Platz wechselt oder aussetzt, wirft erst nach allen, die schon gespielt haben. Ein Platz, der zwei Serien lang ungenutzt bleibt, wird frei.",
    throwing:
      "Wenn nichts mehr geht, drückt der Werfer auf „Werfen“. Ist er abwesend oder zu langsam, wirft der Tisch für ihn; Würfel und Bonus sind in beiden Fällen dieselben.",
    croupier:
      "Der Croupier wirft für den Werfer, dem der Bonus bleibt. Ein Wurf, der die Rückwand verfehlt oder nicht mit einer Hand erfolgt, wird wiederholt.",
    controls:
      "Rückgängig nimmt Ihre letzte Aktion vor diesem Wurf zurück; gedrückt gehalten nimmt es alle zurück. Einen zurückgenommenen weißen Einsatz setzt es nicht wieder. Verdoppeln verdoppelt nie den Pflichteinsatz. Wiederholen setzt Ihre letzten schwarzen Einsätze erneut und vor einer Wurfserie auch die des Hauptspiels.",
    voiding:
      "Eine Störung annulliert die ganze Wurfserie: Einsätze auf dem Tisch gehen zurück, eine stehen gelassene Sieben wird auf ihrer Stufe bezahlt, und was ausgezahlt ist, bleibt ausgezahlt.",
    fairnessTitle: "Die Würfel",
    fairness:
      "Jede Wurfserie entsteht aus einem geheimen Startwert. Sein Fingerabdruck (SHA-256) wird eine Serie im Voraus gezeigt, der Startwert selbst nach ihrem Ende. Die Würfe lassen sich nach den Einsätzen also nicht unbemerkt ändern.",
    thisCommitment: "Fingerabdruck dieser Serie",
    nextCommitment: "Fingerabdruck der nächsten Serie",
    lastDisclosure: "Der Text der letzten Serie, mit ihrem Startwert",
  },
};
