import { counted } from "../../../locales/plural.ts";
import type { en } from "./en.ts";

export const ro: typeof en = {
  bets: {
    base: "Miză obligatorie",
    seven: "Șapte",
    bonus: "Bonus aruncător",
    ladder: "Șapte câștigat, urcat pe scară",
    odds: (field) => `Câmpul ${field}`,
    double: (pips) => `Dublă de ${pips}`,
    total: (total) => `Suma ${total}`,
    white: (name) => `${name}, alb`,
  },
  mainGame: "Joc principal",
  start: "Start",
  shortBonus: "Bonus",
  chipField: (field, prize) => `Câmpul ${field} plătește ${prize}.`,
  atField: (field) => `Mizele sunt pe câmpul ${field} din 52`,
  blackNote: "Negru: decide aruncarea următoare",
  whiteNote: "Alb: plătește la fiecare reușită, până cade 7",
  takeDownNote: "Atinge o miză albă ca să retragi un jeton",
  takeDown: "Retrage",
  latest: "Ultimele aruncări",
  secured: "Încasat",
  seriesAndThrow: (series, thrown) => `Seria ${series} · Aruncarea ${thrown}`,

  seats: "Locuri",
  seat: "Locul",
  you: "Tu",
  free: "Liber",
  sit: "Ia loc",
  leave: "Ridică-te",
  leaving: "Pleacă",
  playing: "Joacă",
  watching: "La masă",
  hasTheDice: "are zarurile",

  phases: {
    waiting: "Se deschide curând",
    betting: "Plasează pariurile",
    accepting: "Stop pariuri",
    throwing: "Stop pariuri",
    landed: "Zarurile au căzut",
    paid: "Rezultat",
    empty: "Fără aruncare",
    void: "Serie anulată",
  },
  newSeries: "Serie nouă",
  sideBets: "Pariuri auxiliare",
  yourThrow: "Arunci tu",
  throw: "Aruncă",
  secondsToThrow: (seconds) => `${counted(seconds, "secundă", "de secunde", "secunde")} pentru aruncare`,
  mainLeftOut: "Toate cele șase locuri sunt ocupate, deci jocul principal nu a fost repetat.",
  moves: {
    sit: "Ocuparea locului",
    leave: "Eliberarea locului",
    join: "Repariere",
    "take-down": "Retragere",
    ride: "Continuare",
    collect: "Încasare",
    ready: "Aruncare",
    throw: "Aruncare",
  },
  takenBack: "Rezultat retras",
  noRoll: "Aruncare nulă",
  seven: "Șapte!",
  thrown: (total) => `${total} · Un câmp înainte`,
  reachedTheEnd: "Toate cele 52!",
  hints: {
    join: (base) =>
      `Fără 7 se avansează un câmp. Pariază pe câmpul auriu la care se va ajunge (plus ${base} pe Start).`,
    full: "Toate cele șase locuri sunt ocupate. Poți paria pe negru și pe alb.",
    youAreIn: "Ești în joc. Orice aruncare în afară de 7 îți mută mizele cu un câmp.",
    alone: "Ești în joc și nu mai e nimeni la masă. Poți arunca imediat.",
    youShoot: "Ești în joc și arunci tu. Orice aruncare în afară de 7 mută mizele cu un câmp.",
    watching: "Poți intra în seria următoare, iar acum poți paria pe negru și pe alb.",
    next: (field, throws, pays) =>
      `Încă ${counted(throws, "aruncare", "de aruncări", "aruncări")} fără 7 și câmpul ${field} îți plătește ${pays}.`,
    prize: (amount) => `${amount} pentru miza de pe Start`,
    toTheEnd: (throws) =>
      `Încă ${counted(throws, "aruncare", "de aruncări", "aruncări")} fără 7 și seria ajunge la câmpul 52.`,
    throwNow: "Apasă Aruncă, altfel masa aruncă imediat în locul tău.",
    ended: "Un 7 încheie seria și ia mizele care nu au fost încă plătite.",
    nobody: "Nimeni nu a intrat în jocul principal, deci mizele negre se restituie.",
    bonus: (amount) => `Aruncătorul câștigă bonusul de ${amount}.`,
  },
  ladder: {
    won: (sevens) =>
      sevens > 1 ? `Șapte de ${sevens === 2 ? "două" : sevens} ori la rând!` : "Pariul tău pe șapte a câștigat!",
    note: "Încasarea se plătește la închidere. Dacă riști și nu cade iar 7, pierzi tot.",
    riding: "Miza ta merge mai departe, pe încă un șapte.",
    collect: (amount) => `Încasează ${amount}`,
    ride: (amount) => `Riscă pentru ${amount}`,
  },

  throwsAgree: (throws) =>
    `Întreaga serie corespunde cheii sale: ${counted(throws, "aruncare", "de aruncări", "aruncări")}.`,
  notDisclosed: "Această serie este încă în joc. Cheia ei este arătată după ce se termină.",

  refusals: {
    compulsory_pair: "Atinge un câmp de cotă auriu. Miza de {limit} pe Start se pune odată cu el.",
    series_under_way: "Seria a început. Poți intra în următoarea.",
    not_seated: "Ocupă mai întâi un loc liber.",
    table_full: "Toate cele șase locuri sunt ocupate.",
    seat_taken: "Cineva tocmai a ocupat acel loc.",
    seat_in_play: "Te poți muta după ce se termină seria.",
    not_white: "Numai mizele albe pot fi retrase.",
    not_staked: "Ai mai puțin de atât pe acest câmp.",
    no_seven: "Nu ai niciun șapte de încasat sau de riscat.",
    not_alone: "Mai joacă cineva acum, deci pariurile rămân deschise.",
    not_shooter: "Zarurile nu sunt la tine.",
    not_now: "Zarurile nu pot fi aruncate acum.",
    croupier_throws: "La această masă crupierul aruncă pentru tine.",
    betting_closed: "Stop pariuri. Așteaptă aruncarea următoare.",
    nothing_to_rebet: "Nu ai niciun pariu care să poată fi repetat acum.",
  },

  help: {
    aimTitle: "Scopul jocului",
    aim: "Un jucător, aruncătorul, aruncă două zaruri cât mai mult timp fără să dea șapte. Orice altă sumă mută mizele cu un câmp pe traseul roșu, iar ele sunt plătite pe parcurs. O serie se încheie cu un șapte sau pe câmpul 52.",
    joining: (base) =>
      `Cel mult șase jucători așezați intră înaintea unei serii, cu miza obligatorie de ${base} pe Start și cu o miză pe cel puțin un câmp de cotă. O atingere pe un câmp de cotă le pune pe amândouă și îți găsește un loc. După prima aruncare aceste mize nu mai pot fi schimbate, iar un șapte ia tot ce nu a fost plătit.`,
    oddsFields:
      "Un câmp de cotă își plătește cota și restituie miza imediat ce este atins. Romburile primesc mize mai mari decât dreptunghiurile.",
    chance: (chance) => `Șansă ${chance}`,
    chipFields: "Câmpuri cu jeton",
    prize: "Premiu",
    chipFieldsPay: (base) =>
      `Acestea răsplătesc miza obligatorie. Fiecare își plătește suma când este atins, iar primul restituie și miza de ${base}.`,
    baseReturn: (without, withBonus) =>
      `Pe termen lung, miza obligatorie are un randament de ${without}, sau de ${withBonus} cu bonusul aruncătorului.`,
    bonus: (share, part, chance) =>
      `Din fiecare miză obligatorie, ${share} intră într-un fond. Când o serie ajunge pe câmpul 52 (șansă ${chance}), aruncătorul primește ${part} din el, iar restul începe fondul următor.`,
    bonusShare: (share) =>
      `În moneda ta, miza obligatorie valorează mai puțin decât în alta de la această masă, așa că, în calitate de aruncător, primești ${share} din această parte. Restul rămâne în fond.`,
    blackTitle: "Câmpurile negre",
    black:
      "Oricine poate paria în jocul auxiliar, înaintea oricărei aruncări și fără să aibă un loc. Aruncarea următoare decide un câmp negru. Dacă nu e nimeni în jocul principal, nu se aruncă, iar mizele negre se restituie.",
    ladderTitle: "Scara lui șapte",
    ladder:
      "Când Șapte câștigă, poți încasa sau poți risca miza pe încă un șapte, pentru o cotă mai mare. La orice altă aruncare pierzi miza riscată. Te poți răzgândi până la închiderea pariurilor, când se și plătește un șapte încasat. Ultima treaptă se plătește imediat.",
    untouchedCollected: "Dacă nu alegi nimic, câștigul se încasează.",
    untouchedRides: "Dacă nu alegi nimic, miza merge mai departe.",
    sevens: "Șapte la rând",
    whiteTitle: "Câmpurile albe",
    white:
      "O miză albă este plătită de fiecare dată când câștigă și rămâne până o ia un șapte. Cât timp se pariază, o poți mări sau poți alege Retrage și o poți atinge ca s-o micșorezi. Randamentul ei este calculat pe aruncare decisivă.",
    tableTitle: "La masă",
    turns:
      "După fiecare serie, zarurile trec în sensul acelor de ceasornic la următorul jucător din jocul principal. Cine sosește, se mută sau face pauză aruncă abia după toți cei care jucau deja. Un loc nefolosit timp de două serii este eliberat.",
    throwing:
      "După închidere, aruncătorul apasă Aruncă. Masa aruncă în locul celui care lipsește sau întârzie; zarurile și bonusul sunt aceleași în ambele cazuri.",
    croupier:
      "Crupierul aruncă în locul aruncătorului, care păstrează bonusul. O aruncare care nu atinge peretele opus sau nu este făcută cu o singură mână se repetă.",
    controls:
      "Anulare retrage ultima ta acțiune dinaintea acestei aruncări; ține apăsat ca să le retragi pe toate. Nu repune o miză albă retrasă. Dublare nu dublează niciodată miza obligatorie. Repariere repetă ultimele tale mize negre și, înaintea unei serii, pe cele din jocul principal.",
    voiding:
      "O defecțiune anulează întreaga serie: mizele rămase pe masă se restituie, un șapte riscat se plătește la treapta lui, iar ce s-a plătit rămâne plătit.",
    fairnessTitle: "Zarurile",
    fairness:
      "Fiecare serie provine dintr-o cheie secretă. Amprenta ei (SHA-256) este arătată cu o serie înainte, iar cheia însăși după ce seria s-a terminat. Astfel, aruncările nu pot fi schimbate după pariuri fără să se vadă.",
    thisCommitment: "Amprenta acestei serii",
    nextCommitment: "Amprenta seriei următoare",
    lastDisclosure: "Textul ultimei serii, cu cheia ei",
  },
};
