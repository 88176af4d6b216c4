export const en = {
  title: "Solo Baccarat",
  ownPace: "At your own pace",
  selectedBet: "Selected bet",
  allBets: "All",
  controls: {
    deal: "Deal",
    rebet: "Rebet",
    double: "Double all bets",
    clear: "Remove all bets",
    "double-one": "Double the selected bet",
    "remove-one": "Remove the selected bet",
    shuffle: "Shuffle",
  },

  moves: { shuffle: "Shuffle", seed: "Your own seed", pick: "Turning a card" },

  bonusTitle: "Jackpot bonus",
  pickHint: "Turn the cards until three of a suit show. You win that suit’s jackpot.",
  drawnNote: "The level was drawn when the bonus began. Your picks reveal it.",
  faceDown: (position: number): string => `Card ${position}, face down`,
  matches: (suit: string, count: number): string => `${suit}, ${count} of 3`,
  levelWon: (suit: string): string => `${suit} jackpot won`,
  playOn: "Play on",

  notDisclosed: "This shoe is still in play. Its seed is shown once it is over, and Shuffle ends it at once.",
  seed: {
    title: "Your own seed",
    about:
      "Any text that you enter is mixed into your next shoe. The table is already committed to that shoe’s seed, so it cannot have chosen the order of the cards. A seed counts for one shoe.",
    random: "Random",
    saveAndShuffle: "Save and shuffle",
    saved: "Your next shoe will use this seed.",
    keptShoe: "This shoe is new and has your seed in it, so it is kept.",
    removed: "Your next shoe will use no seed of yours.",
  },

  refusals: {
    wrong_round: "You have played on in another window. Please try again.",
    too_many_actions: "Play a round before you shuffle again.",
    bonus_first: "Finish the jackpot bonus first.",
    no_bonus: "This bonus is over.",
    already_turned: "That card has been turned.",
    bad_seed: "A seed has up to 64 visible characters.",
  },

  help: {
    placing:
      "Pick a chip, tap any betting areas, and press Deal. There is no clock. Nothing is staked until you deal, and no round is dealt without a bet.",
    controls:
      "Rebet lays out the bets of your last round. ×2 doubles and ✕ removes either all bets or the selected one, which is the one that you tapped last or chose from the list.",
    shoe: "The shoe is yours alone, and is kept between visits. Shuffle replaces it between rounds. A new shoe clears the roads and their counts.",
    withoutJackpot: "The jackpot comes on top.",
    bonus: (stake: string): string =>
      `After any round has been paid, the bonus may start at random. The chance is the round’s whole stake divided by ${stake}. You then turn twelve cards, three of each suit, until three of a suit show, and win that suit’s pool. Any stake can win any level.`,
    drawn:
      "The level is drawn when the bonus starts, with the chances below. Your picks only reveal it: which cards you choose makes no difference.",
    level: "Level",
    share: "Share of bonuses",
    start: "Starts at",
    funding: (share: string, added: string): string =>
      `The house puts ${share} of every stake into the pools, split evenly, and starts a pool again when it is won. In the long run the jackpot adds ${added} to each bet’s return.`,
    ending:
      "If the jackpot is switched off, no new bonus starts, and one that has started is still paid. The pools keep their money until it is back, unless the casino moves it on the record. Such money is no longer yours to win.",
    race: "All solo players share the pools. You win a pool as it stands when your third card turns, so if someone else has just won it, you get it as restarted. An unfinished bonus waits for you, and is never picked for you.",
  },
};
