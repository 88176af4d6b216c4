export const en = {
  die: (die: number, pips: string): string => `Die ${die} shows ${pips}`,
  noRoll: "No roll",
  series: (number: number): string => `Series ${number}`,
  afterSeries: (number: number): string => `Stakes left after series ${number}`,
  steps: {
    newSeries: "Open a new series",
    throw: "Throw the dice",
    again: "Throw again",
    throwHint: (shooter: string): string => `For ${shooter}. Then enter both dice, such as 34.`,
    check: "Compare the screen with the dice.",
  },
  forms: {
    void: {
      name: "Void the series",
      note: "Stakes on the table go back, and what was paid stays paid. Players see the reason.",
    },
    adjust: {
      name: "Adjust a paid throw",
      note: "The throw stands, since later ones build on it. One player is paid or charged the amount, and sees the reason.",
    },
    stranger: "This player had no bet that this throw settled. Check the number.",
    player: "Player’s number",
    amount: "Amount, with a minus to take it back",
  },
  refusals: {
    unreadable: "Enter two dice from 1 to 6, such as 34.",
    already_rolled: "The dice are entered. Confirm them, or take them back.",
    bad_amount: "Enter an amount such as 70 or -12.50.",
    no_throw: "That round had no throw.",
    no_dice: "Enter the dice first.",
    unknown_player: "There is no player with that number.",
  },
};
