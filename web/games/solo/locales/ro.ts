import type { en } from "./en.ts";

export const ro: typeof en = {
  title: "Baccarat solo",
  ownPace: "În ritmul tău",
  selectedBet: "Pariul ales",
  allBets: "Toate",
  controls: {
    deal: "Împarte",
    rebet: "Repariere",
    double: "Dublează toate pariurile",
    clear: "Șterge toate pariurile",
    "double-one": "Dublează pariul ales",
    "remove-one": "Șterge pariul ales",
    shuffle: "Amestecă",
  },

  moves: { shuffle: "Amestecare", seed: "Cheia ta", pick: "Întoarcerea unei cărți" },

  bonusTitle: "Bonus jackpot",
  pickHint: "Întoarce cărți până apar trei cu același simbol. Câștigi jackpotul acelui simbol.",
  drawnNote: "Nivelul a fost tras la sorți la începutul bonusului. Alegerile tale doar îl dezvăluie.",
  faceDown: (position) => `Cartea ${position}, cu fața în jos`,
  matches: (suit, count) => `${suit}, ${count} din 3`,
  levelWon: (suit) => `Jackpot câștigat: ${suit}`,
  playOn: "Joacă mai departe",

  notDisclosed:
    "Acest sabot este încă în joc. Cheia lui este arătată după ce se termină, iar Amestecă îl încheie pe loc.",
  seed: {
    title: "Cheia ta",
    about:
      "Orice text pe care îl scrii intră în amestecarea următorului tău sabot. Masa și-a fixat deja cheia acelui sabot, deci nu putea să aleagă ordinea cărților. O cheie este valabilă pentru un singur sabot.",
    random: "Aleatorie",
    saveAndShuffle: "Salvează și amestecă",
    saved: "Următorul tău sabot va folosi această cheie.",
    keptShoe: "Acest sabot este nou și conține cheia ta, deci rămâne în joc.",
    removed: "Următorul tău sabot nu va folosi nicio cheie de-a ta.",
  },

  refusals: {
    wrong_round: "Ai jucat mai departe în altă fereastră. Încearcă din nou.",
    too_many_actions: "Joacă o rundă înainte să amesteci din nou.",
    bonus_first: "Termină mai întâi bonusul jackpot.",
    no_bonus: "Acest bonus s-a încheiat.",
    already_turned: "Această carte a fost deja întoarsă.",
    bad_seed: "O cheie are cel mult 64 de caractere vizibile.",
  },

  help: {
    placing:
      "Alege un jeton, atinge zonele de pariere și apasă Împarte. Nu există cronometru. Miza se ia abia la împărțire, iar fără pariu nu se joacă nicio rundă.",
    controls:
      "Repariere așază pariurile ultimei tale runde. ×2 dublează, iar ✕ șterge fie toate pariurile, fie pe cel ales: ultimul atins sau cel selectat din listă.",
    shoe: "Sabotul este numai al tău și se păstrează între vizite. Amestecă îl înlocuiește între runde. Un sabot nou golește tabelele și numărătorile lor.",
    withoutJackpot: "Jackpotul se adaugă.",
    bonus: (stake) =>
      `După plata oricărei runde, bonusul poate începe la întâmplare. Șansa este întreaga miză a rundei împărțită la ${stake}. Întorci apoi dintre douăsprezece cărți, câte trei pentru fiecare simbol, până apar trei cu același simbol, și câștigi fondul lui. Orice miză poate câștiga orice nivel.`,
    drawn:
      "Nivelul este tras la sorți când începe bonusul, cu șansele de mai jos. Alegerile tale doar îl dezvăluie: nu contează ce cărți alegi.",
    level: "Nivel",
    share: "Parte din bonusuri",
    start: "Pornește de la",
    funding: (share, added) =>
      `Casa pune ${share} din fiecare miză în fonduri, în părți egale, și repornește un fond după ce este câștigat. Pe termen lung, jackpotul adaugă ${added} la randamentul fiecărui pariu.`,
    ending:
      "Dacă jackpotul este oprit, nu începe niciun bonus nou, iar unul început se plătește. Fondurile își păstrează banii până la repornire, dacă nu sunt mutați de cazinou, cu înregistrare. Acei bani nu mai pot fi câștigați.",
    race: "Toți jucătorii solo împart fondurile. Câștigi un fond așa cum este când se întoarce a treia ta carte; dacă altcineva tocmai l-a câștigat, îl primești repornit. Un bonus neterminat te așteaptă și nu este jucat niciodată în locul tău.",
  },
};
