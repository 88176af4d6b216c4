import { counted } from "../../../locales/plural.ts";
import type { en } from "./en.ts";

export const ro: typeof en = {
  title: "Baccarat",
  noCommissionTitle: "Baccarat fără comision",
  sideBetsTitle: "Baccarat cu pariuri auxiliare",
  speedTitle: "Baccarat rapid",
  studioTitle: "Baccarat în studio",
  procedures: { squeeze: "Baccarat Squeeze", "six-scanner": "Baccarat 6 Scanner" },
  faceDown: "cu fața în jos",
  squeezing: { player: "Squeeze la jucător", banker: "Squeeze la bancher" },
  entry: {
    typed: "Introduse manual:",
    allRead: "Sabotul a citit toate cărțile.",
    allTyped: "Dealerul a introdus cărțile.",
    byShoe:
      "Sabotul citește fiecare carte când este trasă. Dacă nu reușește, dealerul introduce cartea, iar masa arată acest lucru.",
    byDealer: "Dealerul scanează sau tastează fiecare carte.",
    cardsDecide: "Cărțile reale decid runda. Dacă ecranul arată altă carte, un supervizor corectează runda.",
  },
  takenBack: "Retrase:",
  takenBackCall: "Dealerul a retras o carte.",
  bets: {
    player: "Jucător",
    banker: "Bancher",
    tie: "Egalitate",
    "player-pair": "Perechea jucătorului",
    "banker-pair": "Perechea bancherului",
    "either-pair": "Orice pereche",
    "perfect-pair": "Perechea perfectă",
    big: "Mare",
    small: "Mică",
    "super-6": "Super 6",
    "player-bonus": "Bonus jucător",
    "banker-bonus": "Bonus bancher",
    "player-three-card-8": "Jucător: 8 din 3 cărți",
    "banker-three-card-7": "Bancher: 7 din 3 cărți",
    "lucky-6": "6 norocos",
    "lucky-7": "7 norocos",
    "super-lucky-7": "Super 7 norocos",
    "tiered-pair": "Pereche pe trepte",
    "small-6": "6 mic",
    "big-6": "6 mare",
  },
  egalite: "Egalité",
  egaliteNote: "Egalitate la exact acest total",
  sixPays: (odds) => `(6 plătește ${odds})`,
  sevenIsPush: "(7 din 3 cărți: retur)",
  push: "miza înapoi",
  moreBets: "Altele",
  natural: "Mână naturală",

  lines: {
    result: { player: "câștigă Jucătorul", banker: "câștigă Bancherul", tie: "egalitate" },
    resultWith: {
      player: (total) => `Jucătorul câștigă cu ${total}`,
      banker: (total) => `Bancherul câștigă cu ${total}`,
      tie: (total) => `egalitate la ${total}`,
    },
    total: { player: (total) => `Jucătorul are totalul ${total}`, banker: (total) => `Bancherul are totalul ${total}` },
    handCards: { player: (cards) => `Jucătorul are ${cards} cărți`, banker: (cards) => `Bancherul are ${cards} cărți` },
    opensWith: {
      player: (pair) => `primele două cărți ale Jucătorului sunt ${pair}`,
      banker: (pair) => `primele două cărți ale Bancherului sunt ${pair}`,
    },
    anyPair: "o pereche",
    pairs: {
      none: "de ranguri diferite",
      mixed: "o pereche cu simboluri diferite",
      suited: "o pereche cu același simbol",
    },
    winningTotal: (total) => `mâna câștigătoare are ${total}`,
    margin: (points) => `diferența este de ${points}`,
    cards: (cards) => `se joacă ${cards} cărți`,
    natural: "cu mână naturală",
    noNatural: "fără mână naturală",
    pairsMatch: "ambele mâini încep cu o pereche de același rang",
    noPairsMatch: "mâinile nu încep cu două perechi de același rang",
    anyRound: "orice altă rundă",
    and: ", iar ",
  },

  phases: {
    waiting: "Se deschide în curând",
    shuffling: "Se amestecă un sabot nou",
    ready: "Sabot nou",
    betting: "Plasează pariurile",
    accepting: "Stop pariuri",
    dealing: "Stop pariuri",
    paid: "Rezultat",
    void: "Rundă anulată",
  },
  waitingForDealer: "Se așteaptă un dealer",
  draws: { player: "Jucătorul trage", banker: "Bancherul trage" },
  wins: { player: "Jucătorul câștigă", banker: "Bancherul câștigă" },
  winsBy: (wins, high, low) => `${wins} cu ${high} la ${low}`,
  tieAt: (total) => `Egalitate la ${total}`,
  burnt: (cards) => counted(cards, "carte arsă", "de cărți arse", "cărți arse"),
  cutCardCall: "A ieșit divizorul. Aceasta este ultima rundă a sabotului.",
  lastRound: "Ultima rundă a sabotului",
  shoeAndRound: (shoe, round) => `Sabot ${shoe} · Runda ${round}`,
  sideBetsUntil: (round) => `Pariuri auxiliare până la runda ${round}`,
  sideBetsClosed: "Pariuri auxiliare închise",
  discarded: "Scoase din joc:",
  winners: (count, amount) => `${counted(count, "câștigător", "de câștigători", "câștigători")} · ${amount}`,
  topWinners: "Cele mai mari câștiguri",
  opposite_bets: (bets) => `Nu poți paria în aceeași rundă și pe ${bets.join(", și pe ")}.`,
  noWin: "Niciun câștig în această rundă.",
  leftOut: (bets) => `Indisponibile, deci nerepetate: ${bets}.`,

  cardsAgree: (cards) => `Întregul sabot corespunde cheii sale: ${counted(cards, "carte", "de cărți", "cărți")}.`,
  notDisclosed: "Acest sabot este încă în joc. Cheia lui este arătată când intră următorul.",

  refusals: {
    side_bets_closed: "Acest pariu auxiliar este închis în această rundă.",
  },

  help: {
    aimTitle: "Scopul jocului",
    aim: "Se împart două mâini, numite Jucător și Bancher. Pariază pe cea care va fi mai aproape de 9 sau pe egalitate.",
    values:
      "Asul valorează 1, cărțile de la doi la nouă cât arată, iar decarii și figurile 0. Totalul unei mâini este ultima cifră a sumei, deci 7 și 8 fac 5.",

    playTitle: "Parierea",
    placing: (seconds) =>
      `Alege un jeton, apoi atinge orice zonă de pariere. Ai ${counted(seconds, "secundă", "de secunde", "secunde")}, iar fiecare pariu este valabil imediat ce l-ai plasat. Poți sări peste orice rundă. Orice pariu în afară de Jucător, Bancher și Egalitate este un pariu auxiliar și nu cere un pariu principal.`,
    controls:
      "Anulare retrage ultima ta acțiune; ține apăsat ca să retragi toate pariurile. Dublare îți dublează toate pariurile. Repariere adaugă pariurile din ultima rundă pe care ai jucat-o aici.",
    sideBetsUntil: (round) => `Pariurile auxiliare se primesc până la runda ${round} a fiecărui sabot, inclusiv.`,

    drawingTitle: "A treia carte",
    drawing: [
      "Fiecare mână primește două cărți. Dacă vreuna are 8 sau 9 (mână naturală), nu trage nimeni.",
      "Altfel, Jucătorul trage la 0–5 și stă la 6–7. Dacă Jucătorul a stat, Bancherul trage la 0–5. Dacă Jucătorul a tras, decide valoarea acelei cărți:",
    ],
    bankerHas: "Bancherul are",
    drawsOn: "Trage dacă a treia carte a Jucătorului este",
    always: "oricare",
    notEight: "oricare în afară de 8",
    never: "nu trage niciodată",

    linesNote:
      "Un pariu se plătește o dată, după primul dintre rândurile sale care se aplică. Dacă nu se aplică niciunul, miza se pierde. O pereche înseamnă două cărți de același rang. Simbolurile sunt ♠, ♥, ♦ și ♣.",
    betsUntil: (bets, round) => `Doar până la runda ${round}, inclusiv: ${bets}.`,
    returnsNote:
      "Randamentul este partea din toate mizele care se întoarce la jucători pe termen lung. Este calculat exact, pentru un sabot plin al acestei mese.",

    procedures: {
      squeeze: [
        "Regulile și plățile sunt cele obișnuite. Cărțile se împart cu fața în jos. Partea cu mai multe pariuri, ca număr și nu ca sumă, este arătată prima: prima ei carte este întoarsă, iar a doua este îndoită încet. Apoi este întoarsă cealaltă parte.",
        "Și a treia carte a acelei părți este îndoită, tot prima. A treia carte a jucătorului este îndoită mereu dacă bancherul nu trage. La număr egal se îndoaie cărțile ambelor părți, începând cu jucătorul.",
      ],
      "six-scanner": [
        "Regulile și plățile sunt cele obișnuite. Șase cărți se împart cu fața în jos pe șase locuri: câte două pentru fiecare mână și câte o a treia, în caz că trage. Fiecare mână trage de pe locul ei.",
        "O a treia carte care nu este necesară rămâne nevăzută, nu contează pentru Mare sau Mică și deschide următoarea împărțire. La sfârșitul sabotului este aruncată.",
      ],
    },

    shoeTitle: "Sabotul",
    decks: (decks) => `Sabotul conține ${counted(decks, "pachet", "de pachete", "pachete")} de 52 de cărți.`,
    cutCardAt: (cards) => `Un divizor este pus la ${counted(cards, "carte", "de cărți", "cărți")} de capătul lui.`,
    cutCardByDealer: "Dealerul pune un divizor aproape de capătul lui.",
    cutCard: "Runda în care iese divizorul este ultima, apoi toate cărțile sunt înlocuite și amestecate.",
    burn: "Prima carte a unui sabot este arătată și se scot cu fața în jos atâtea cărți cât valorează ea. Un decar sau o figură arde zece cărți.",

    fairnessTitle: "Amestecarea",
    fairness:
      "Fiecare amestecare provine dintr-o cheie secretă. Amprenta ei (SHA-256) este arătată cu un sabot înainte, iar cheia însăși după ce sabotul s-a terminat. Astfel, ordinea cărților nu poate fi schimbată după pariuri fără să se vadă.",
    thisCommitment: "Amprenta acestui sabot",
    nextCommitment: "Amprenta sabotului următor",
    lastCommitment: "Amprenta ultimului sabot",
    lastDisclosure: "Textul care are acea amprentă",
  },
};
