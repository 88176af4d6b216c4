import type { en } from "./en.ts";

export const ro: typeof en = {
  die: (die, pips) => `Zarul ${die} arată ${pips}`,
  noRoll: "Aruncare nulă",
  series: (number) => `Seria ${number}`,
  afterSeries: (number) => `Mize rămase după seria ${number}`,
  steps: {
    newSeries: "Deschide o serie nouă",
    throw: "Aruncă zarurile",
    again: "Aruncă din nou",
    throwHint: (shooter) => `Pentru ${shooter}. Apoi introdu ambele zaruri, de exemplu 34.`,
    check: "Compară ecranul cu zarurile.",
  },
  forms: {
    void: {
      name: "Anulează seria",
      note: "Mizele de pe masă se întorc, iar ce s-a plătit rămâne plătit. Jucătorii văd motivul.",
    },
    adjust: {
      name: "Ajustează o aruncare plătită",
      note: "Aruncarea rămâne, fiindcă următoarele depind de ea. Un jucător primește sau plătește suma și vede motivul.",
    },
    stranger: "Această aruncare nu a decis niciun pariu al jucătorului. Verifică numărul.",
    player: "Numărul jucătorului",
    amount: "Suma, cu minus pentru recuperare",
  },
  refusals: {
    unreadable: "Introdu două zaruri de la 1 la 6, de exemplu 34.",
    already_rolled: "Zarurile sunt introduse. Confirmă-le sau retrage-le.",
    bad_amount: "Introdu o sumă, de exemplu 70 sau -12,50.",
    no_throw: "Acea rundă nu a avut nicio aruncare.",
    no_dice: "Introdu mai întâi zarurile.",
    unknown_player: "Nu există niciun jucător cu acest număr.",
  },
};
