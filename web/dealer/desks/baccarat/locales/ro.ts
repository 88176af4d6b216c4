import type { en } from "./en.ts";

const owner = { player: "jucătorului", banker: "bancherului" };
const ordinal = ["prima", "a doua", "a treia"];

export const ro: typeof en = {
  shoe: (number) => `Sabotul ${number}`,
  steps: {
    shuffle: "Amestecă un sabot nou",
    shuffleHint: "Ia toate cărțile vechi de pe masă și pune divizorul.",
    shoeIsIn: "Sabotul nou este gata",
    burnCard: "Arată prima carte",
    burn: (cards) => `Arde ${cards}`,
    burnHint: "Cu fața în jos. Apoi deschide pariurile.",
    cardTo: {
      player: "Carte la jucător",
      banker: "Carte la bancher",
    },
    thirdTo: {
      player: "A treia carte la jucător",
      banker: "A treia carte la bancher",
    },
    cardToPlace: (place) => `Carte pe locul ${place}`,
    carriedTo: (place) => `Cartea rămasă pe locul ${place}`,
    carriedHint: "Cu fața în jos. Dacă au rămas două, întâi a jucătorului.",
    dealFour: "Împarte patru cărți cu fața în jos",
    faceDown: "Cu fața în jos.",
    turn: (side, nth) => `Întoarce ${ordinal[nth]} carte a ${owner[side]}`,
    squeeze: (side, nth) => `Îndoaie ${ordinal[nth]} carte a ${owner[side]}`,
    thenReveal: "Apasă „Arătată” când se poate citi.",
    thenEnter: "Introdu-o când se poate citi.",
    reveal: "Arătată",
    check: "Compară ecranul cu cărțile.",
  },
  actions: {
    discard: "Aruncă",
    discardEntry: "Introdu cartea de aruncat",
    discardCarried: "Aruncă rămasele",
    discardCarriedQuestion: "Pune cărțile rămase deoparte, cu fața în jos. Apoi se împart altele.",
    cutCard: "Divizor",
    cutCardQuestion: "Runda devine ultima din sabot. Este definitiv.",
    newShoe: "Sabot nou",
    newShoeQuestion: "Acest sabot se încheie apoi înaintea divizorului.",
  },
  forms: {
    void: {
      name: "Anulează această rundă",
      note: "Toate mizele se întorc, iar cărțile rămân în afara sabotului. Jucătorii văd motivul.",
    },
    correct: {
      name: "Corectează o rundă plătită",
      note: "Introdu ambele mâini așa cum au fost, de exemplu 9S KD. Diferențele se plătesc și se recuperează imediat, iar ce nu acoperă un sold devine datorie. Jucătorii văd motivul.",
    },
    playersCards: "Cărțile jucătorului",
    bankersCards: "Cărțile bancherului",
    voidPaid: {
      name: "Anulează o rundă plătită",
      note: "Mizele pierdute se întorc, iar câștigurile se recuperează. Este definitiv. Jucătorii văd motivul.",
    },
    "suspend-side-bets": {
      name: "Suspendă pariurile auxiliare",
      note: "Din runda următoare.",
    },
    "resume-side-bets": {
      name: "Reia pariurile auxiliare",
      note: "Din runda următoare.",
    },
  },
  refusals: {
    unknown_code: "Carte necunoscută. Introdu-o din nou.",
    bad_card: "Scrie cărțile ca valoare și culoare, de exemplu 9S KD.",
    impossible_card: "Carte imposibilă: sabotul nu mai are o astfel de carte.",
    coup_finished: "O carte în plus. Arunc-o dacă a ieșit din sabot.",
    reveal_first: "O carte în plus. Arată mai întâi cărțile de pe masă.",
    coup_unfinished: "Mâinile nu sunt complete.",
    nothing_to_reveal: "Nicio carte nu este gata de arătat.",
    place_taken: "Acel loc are deja o carte.",
    carry_mismatch: "Aceasta nu este cartea rămasă. Scaneaz-o din nou sau cheamă un supervizor.",
    nothing_carried: "Nu mai este nicio carte rămasă de împărțit.",
    carried_first: "Corectura folosește o carte rămasă. Aruncă mai întâi cărțile rămase.",
    no_shoe: "Masa are nevoie de un sabot nou.",
    burn_first: "Arată mai întâi prima carte.",
    cut_card_out: "Divizorul a ieșit deja.",
    bad_coup: "Aceste mâini nu respectă regulile de tragere.",
    same_coup: "Runda are deja aceste cărți.",
  },
};
