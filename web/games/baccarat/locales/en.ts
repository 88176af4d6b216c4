import { counted } from "../../../locales/plural.ts";

export const en = {
  title: "Baccarat",
  noCommissionTitle: "No Commission Baccarat",
  sideBetsTitle: "Side Bet Baccarat",
  speedTitle: "Speed Baccarat",
  studioTitle: "Studio Baccarat",
  procedures: { squeeze: "Baccarat Squeeze", "six-scanner": "Baccarat 6 Scanner" },
  faceDown: "face down",
  squeezing: { player: "Squeezing Player’s card", banker: "Squeezing Banker’s card" },
  entry: {
    typed: "Entered by hand:",
    allRead: "The shoe read every card.",
    allTyped: "The dealer entered the cards.",
    byShoe:
      "The shoe reads each card as it is drawn. If it fails to, the dealer enters the card, and the table says so.",
    byDealer: "The dealer scans or types each card.",
    cardsDecide: "The real cards decide the round. If the screen shows another card, a supervisor corrects the round.",
  },
  takenBack: "Taken back:",
  takenBackCall: "The dealer has taken a card back.",
  bets: {
    player: "Player",
    banker: "Banker",
    tie: "Tie",
    "player-pair": "Player Pair",
    "banker-pair": "Banker Pair",
    "either-pair": "Either Pair",
    "perfect-pair": "Perfect Pair",
    big: "Big",
    small: "Small",
    "super-6": "Super 6",
    "player-bonus": "Player Bonus",
    "banker-bonus": "Banker Bonus",
    "player-three-card-8": "Player 3-Card 8",
    "banker-three-card-7": "Banker 3-Card 7",
    "lucky-6": "Lucky 6",
    "lucky-7": "Lucky 7",
    "super-lucky-7": "Super Lucky 7",
    "tiered-pair": "Tiered Pair",
    "small-6": "Small 6",
    "big-6": "Big 6",
  },
  egalite: "Egalité",
  egaliteNote: "A tie on exactly this total",
  sixPays: (odds: string): string => `(6 pays ${odds})`,
  sevenIsPush: "(3-card 7: push)",
  push: "push",
  moreBets: "More",
  natural: "Natural",

  /** The parts from which the help describes each line of a bet. */
  lines: {
    result: { player: "Player wins", banker: "Banker wins", tie: "a tie" },
    resultWith: {
      player: (total: string): string => `Player wins with ${total}`,
      banker: (total: string): string => `Banker wins with ${total}`,
      tie: (total: string): string => `a tie at ${total}`,
    },
    total: {
      player: (total: string): string => `Player’s total is ${total}`,
      banker: (total: string): string => `Banker’s total is ${total}`,
    },
    handCards: {
      player: (cards: string): string => `Player has ${cards} cards`,
      banker: (cards: string): string => `Banker has ${cards} cards`,
    },
    opensWith: {
      player: (pair: string): string => `Player’s first two cards are ${pair}`,
      banker: (pair: string): string => `Banker’s first two cards are ${pair}`,
    },
    anyPair: "a pair",
    pairs: { none: "no pair", mixed: "a pair in two suits", suited: "a pair in one suit" },
    winningTotal: (total: string): string => `the winning total is ${total}`,
    margin: (points: string): string => `the totals differ by ${points}`,
    cards: (cards: string): string => `${cards} cards are played`,
    natural: "with a natural",
    noNatural: "without a natural",
    pairsMatch: "both hands open with a pair of the same rank",
    noPairsMatch: "the hands do not open with two pairs of the same rank",
    anyRound: "any other round",
    and: ", and ",
  },

  phases: {
    waiting: "Opening soon",
    shuffling: "Shuffling a new shoe",
    ready: "New shoe",
    betting: "Place your bets",
    accepting: "No more bets",
    dealing: "No more bets",
    paid: "Result",
    void: "Round voided",
  },
  waitingForDealer: "Waiting for a dealer",
  draws: { player: "Player draws", banker: "Banker draws" },
  wins: { player: "Player wins", banker: "Banker wins" },
  winsBy: (wins: string, high: number, low: number): string => `${wins} ${high} to ${low}`,
  tieAt: (total: number): string => `Tie at ${total}`,
  burnt: (cards: number): string => `${counted(cards, "card", "cards")} burnt`,
  cutCardCall: "Cut card. This is the last round of the shoe.",
  lastRound: "Last round of the shoe",
  shoeAndRound: (shoe: number, round: number): string => `Shoe ${shoe} · Round ${round}`,
  sideBetsUntil: (round: number): string => `Side bets until round ${round}`,
  sideBetsClosed: "Side bets closed",
  discarded: "Discarded:",
  winners: (count: number, amount: string): string => `${counted(count, "winner", "winners")} · ${amount}`,
  topWinners: "Top winners",
  opposite_bets: (bets: string[]): string => `You cannot bet on both ${bets.join(" and ")} in one round.`,
  noWin: "No win this round.",
  leftOut: (bets: string): string => `Not open, so not repeated: ${bets}.`,

  cardsAgree: (cards: number): string => `The whole shoe agrees with its seed: ${counted(cards, "card", "cards")}.`,
  notDisclosed: "This shoe is still in play. Its seed is shown once the next shoe comes in.",

  refusals: {
    side_bets_closed: "This side bet is closed for this round.",
  },

  help: {
    aimTitle: "The aim",
    aim: "Two hands are dealt, called Player and Banker. Bet on the one that will be closer to 9, or on a tie.",
    values:
      "An ace counts 1, two to nine their face value, and tens and face cards 0. A hand’s total is the last digit of its sum, so 7 and 8 make 5.",

    playTitle: "Betting",
    placing: (seconds: number): string =>
      `Pick a chip, then tap any betting areas. You have ${counted(seconds, "second", "seconds")}, and each bet counts as soon as it is placed. You may sit out any round. Every bet but Player, Banker and Tie is a side bet, and needs no main bet.`,
    controls:
      "Undo takes back your last action; press and hold it to clear all bets. Double doubles all your bets. Rebet adds the bets of the last round that you played here.",
    sideBetsUntil: (round: number): string => `Side bets are taken up to and including round ${round} of each shoe.`,

    drawingTitle: "The third card",
    drawing: [
      "Each hand gets two cards. If either has 8 or 9 (a natural), nobody draws.",
      "Otherwise Player draws on 0–5 and stands on 6–7. If Player stood, Banker draws on 0–5. If Player drew, the value of that card decides:",
    ],
    bankerHas: "Banker has",
    drawsOn: "Draws if Player’s third card is",
    always: "anything",
    notEight: "not 8",
    never: "never draws",

    linesNote:
      "A bet is paid once, by the first of its lines that applies. If none does, the stake is lost. A push returns the stake. A pair is two cards of the same rank.",
    betsUntil: (bets: string, round: number): string => `Taken only up to and including round ${round}: ${bets}.`,
    returnsNote:
      "The return is the share of all stakes that comes back in the long run. It is counted exactly, for a full shoe of this table.",

    procedures: {
      squeeze: [
        "Rules and payouts are the usual ones. The cards are dealt face down, and the side with more bets, by number and not by amount, is shown first: its first card is turned, and its second bent open slowly. The other side is then turned.",
        "That side’s third card is squeezed too, and first. Player’s third is always squeezed if Banker does not draw. With equal numbers both sides are squeezed, Player first.",
      ],
      "six-scanner": [
        "Rules and payouts are the usual ones. Six cards are dealt face down to six places: two for each hand, and a third for each in case it draws. Each hand draws from its own place.",
        "A third card that is not needed stays unseen, does not count for Big or Small, and opens the next deal. At the end of a shoe it is discarded.",
      ],
    },

    shoeTitle: "The shoe",
    decks: (decks: number): string => `The shoe holds ${counted(decks, "deck", "decks")} of 52 cards.`,
    cutCardAt: (cards: number): string => `A cut card is placed ${cards} cards from its end.`,
    cutCardByDealer: "The dealer places a cut card near its end.",
    cutCard: "The round in which it comes out is the last, and then all cards are replaced and shuffled.",
    burn: "The first card of a shoe is shown, and as many cards as its value are discarded face down. A ten or a picture burns ten.",

    fairnessTitle: "The shuffle",
    fairness:
      "Each shuffle comes from a secret seed. Its fingerprint (SHA-256) is shown one shoe ahead, and the seed itself once the shoe is over. So the order of the cards cannot be changed after the bets without it showing.",
    thisCommitment: "Fingerprint of this shoe",
    nextCommitment: "Fingerprint of the next shoe",
    lastCommitment: "Fingerprint of the last shoe",
    lastDisclosure: "The text with that fingerprint",
  },
};
