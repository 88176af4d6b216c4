import { counted } from "../../../locales/plural.ts";

export const en = {
  bets: {
    base: "Compulsory stake",
    seven: "Seven",
    bonus: "Shooter’s bonus",
    ladder: "Seven won, and went up the ladder",
    odds: (field: number): string => `Field ${field}`,
    double: (pips: number): string => `Double ${pips}`,
    total: (total: number): string => `Total ${total}`,
    white: (name: string): string => `${name}, white`,
  },
  mainGame: "Main game",
  start: "Start",
  shortBonus: "Bonus",
  chipField: (field: number, prize: string): string => `Field ${field} pays ${prize}.`,
  atField: (field: number): string => `The stakes are on field ${field} of 52`,
  blackNote: "Black: the next throw decides",
  whiteNote: "White: pays each time, until a 7",
  takeDownNote: "Tap a white stake to take one chip off",
  takeDown: "Take down",
  latest: "Latest throws",
  secured: "Secured",
  seriesAndThrow: (series: number, thrown: number): string => `Series ${series} · Throw ${thrown}`,

  seats: "Seats",
  seat: "Seat",
  you: "You",
  free: "Free",
  sit: "Sit down",
  leave: "Leave",
  leaving: "Leaving",
  playing: "Playing",
  watching: "Seated",
  hasTheDice: "has the dice",

  phases: {
    waiting: "Opening soon",
    betting: "Place your bets",
    accepting: "No more bets",
    throwing: "No more bets",
    landed: "The dice have landed",
    paid: "Result",
    empty: "No throw",
    void: "Series voided",
  },
  newSeries: "New series",
  sideBets: "Side bets",
  yourThrow: "Your throw",
  throw: "Throw",
  secondsToThrow: (seconds: number): string => `${counted(seconds, "second", "seconds")} left to throw`,
  mainLeftOut: "All six seats are taken, so the main game was not repeated.",
  moves: {
    sit: "Sit down",
    leave: "Leave",
    join: "Rebet",
    "take-down": "Take down",
    ride: "Ride",
    collect: "Collect",
    ready: "Throw",
    throw: "Throw",
  },
  takenBack: "Entry taken back",
  noRoll: "No roll: again",
  seven: "Seven!",
  thrown: (total: number): string => `${total} · One field on`,
  reachedTheEnd: "All 52 fields!",
  hints: {
    join: (base: string): string =>
      `Each throw but a 7 moves one field. Tap a gold field to bet on reaching it (plus ${base} on Start).`,
    full: "All six seats are taken. You can bet on black and white.",
    youAreIn: "You are in. Each throw but a 7 moves your stakes one field on.",
    alone: "You are in, and alone here. Press Throw to start now.",
    youShoot: "You are in, and will throw. Each throw but a 7 moves the stakes one field on.",
    watching: "You can join the next series, and bet on black and white now.",
    next: (field: number, throws: number, pays: string): string =>
      `${counted(throws, "more throw", "more throws")} without a 7, and field ${field} pays you ${pays}.`,
    prize: (amount: string): string => `${amount} for your Start stake`,
    toTheEnd: (throws: number): string =>
      `${counted(throws, "more throw", "more throws")} without a 7, and the series reaches field 52.`,
    throwNow: "Press Throw, or the table will throw for you in a moment.",
    ended: "A 7 ends the series, and takes the stakes that were not yet paid.",
    nobody: "Nobody joined the main game, so black stakes go back.",
    bonus: (amount: string): string => `The shooter wins the bonus of ${amount}.`,
  },
  ladder: {
    won: (sevens: number): string => (sevens > 1 ? `${sevens} sevens in a row!` : "Your seven has won!"),
    note: "Collect is paid when betting closes. Ride wins only if the next throw is a 7.",
    riding: "Your stake rides on another seven.",
    collect: (amount: string): string => `Collect ${amount}`,
    ride: (amount: string): string => `Ride for ${amount}`,
  },

  throwsAgree: (throws: number): string =>
    `The whole series agrees with its seed: ${counted(throws, "throw", "throws")}.`,
  notDisclosed: "This series is still in play. Its seed is shown once it is over.",

  refusals: {
    compulsory_pair: "Tap a gold odds field. The {limit} on Start goes with it.",
    series_under_way: "The series is under way. You can join the next one.",
    not_seated: "Take a free seat first.",
    table_full: "All six seats are taken.",
    seat_taken: "Someone has just taken that seat.",
    seat_in_play: "You can move once this series is over.",
    not_white: "Only white stakes can be taken down.",
    not_staked: "You have less than that on this field.",
    no_seven: "You have no seven to collect or ride.",
    not_alone: "Someone else is playing now, so betting stays open.",
    not_shooter: "You do not have the dice.",
    not_now: "The dice cannot be thrown just now.",
    croupier_throws: "The croupier throws for you at this table.",
    betting_closed: "No more bets. Wait for the next throw.",
    nothing_to_rebet: "There is no bet that can be repeated now.",
  },

  help: {
    aimTitle: "The aim",
    aim: "One player, the shooter, throws two dice for as long as possible without a seven. Any other total moves the stakes one field along the red track, and they are paid on the way. A series ends with a seven or on field 52.",
    joining: (base: string): string =>
      `Up to six seated players join before a series, with the compulsory ${base} on Start and a stake on at least one odds field. A tap on an odds field does both, and finds you a seat. After the first throw these stakes cannot be changed, and a seven takes whatever has not been paid.`,
    oddsFields:
      "An odds field pays its odds and returns its stake as soon as the track reaches it. Diamonds take higher stakes than rectangles.",
    chance: (chance: string): string => `Chance ${chance}`,
    chipFields: "Chip fields",
    prize: "Prize",
    chipFieldsPay: (base: string): string =>
      `These reward the compulsory stake. Each pays its amount when it is reached, and the first also gives the ${base} back.`,
    baseReturn: (without: string, withBonus: string): string =>
      `The compulsory stake returns ${without} in the long run, or ${withBonus} with the shooter’s bonus.`,
    bonus: (share: string, part: string, chance: string): string =>
      `Of each compulsory stake, ${share} goes into a pool. When a series reaches field 52 (chance ${chance}), the shooter gets ${part} of it, and the rest starts the next pool.`,
    bonusShare: (share: string): string =>
      `In your currency the compulsory stake is worth less than in another at this table, so as the shooter you get ${share} of that. The rest stays in the pool.`,
    blackTitle: "Black fields",
    black:
      "Anyone can make side bets, before any throw and without a seat. The next throw decides a black field. With nobody in the main game no dice are thrown, and black stakes go back.",
    ladderTitle: "The seven ladder",
    ladder:
      "When Seven wins, you can collect, or let the stake ride on another seven for higher odds. Any other throw loses a riding stake. You can change your mind until betting closes, which is when a collected seven is paid. The top rung is paid at once.",
    untouchedCollected: "If you choose nothing, your win is collected.",
    untouchedRides: "If you choose nothing, your stake rides.",
    sevens: "Sevens in a row",
    whiteTitle: "White fields",
    white:
      "A white stake is paid each time it wins, and stays until a seven takes it. While betting is open you can raise it, or choose Take down and tap it to lower it. Its return is counted per throw that decides it.",
    tableTitle: "At the table",
    turns:
      "After each series the dice move clockwise among those in the main game. Whoever arrives, moves or sits out shoots only after all who were already playing. A seat that is idle for two series is freed.",
    throwing:
      "After the close, the shooter presses Throw. The table throws for a shooter who is away or too slow; the dice and the bonus are the same either way.",
    croupier:
      "The croupier throws for the shooter, who keeps the bonus. A throw that misses the far wall, or is not made with one hand, is repeated.",
    controls:
      "Undo takes back your last action before this throw; press and hold it to clear them all. It does not reverse a take-down. Double never doubles the compulsory stake. Rebet repeats your last black stakes and, before a series, those of the main game.",
    voiding:
      "A malfunction voids the whole series: stakes still on the table go back, a riding seven is paid at its rung, and what was paid stays paid.",
    fairnessTitle: "The dice",
    fairness:
      "Each series comes from a secret seed. Its fingerprint (SHA-256) is shown one series ahead, and the seed itself once the series is over. So the throws cannot be changed after the bets without it showing.",
    thisCommitment: "Fingerprint of this series",
    nextCommitment: "Fingerprint of the next series",
    lastDisclosure: "The last series’ text, with its seed",
  },
};
