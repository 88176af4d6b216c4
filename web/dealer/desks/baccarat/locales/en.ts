import type { Side } from "../../../../games/baccarat/coup.ts";

const owner = { player: "Player’s", banker: "Banker’s" };
const ordinal = ["first", "second", "third"];

export const en = {
  shoe: (number: number): string => `Shoe ${number}`,
  steps: {
    shuffle: "Shuffle a new shoe",
    shuffleHint: "Take all old cards off the table, and place the cut card.",
    shoeIsIn: "The new shoe is in",
    burnCard: "Show the first card",
    burn: (cards: number): string => `Burn ${cards}`,
    burnHint: "Face down. Then open betting.",
    cardTo: {
      player: "Card to Player",
      banker: "Card to Banker",
    },
    thirdTo: {
      player: "Third card to Player",
      banker: "Third card to Banker",
    },
    cardToPlace: (place: number): string => `Card to place ${place}`,
    carriedTo: (place: number): string => `Carried card to place ${place}`,
    carriedHint: "Face down. If two are left, Player’s comes first.",
    dealFour: "Deal four cards face down",
    faceDown: "Face down.",
    turn: (side: Side, nth: number): string => `Turn ${owner[side]} ${ordinal[nth]} card`,
    squeeze: (side: Side, nth: number): string => `Squeeze ${owner[side]} ${ordinal[nth]} card`,
    thenReveal: "Press “Shown” once it can be read.",
    thenEnter: "Enter it once it can be read.",
    reveal: "Shown",
    check: "Compare the screen with the cards.",
  },
  actions: {
    discard: "Discard",
    discardEntry: "Enter the card to discard",
    discardCarried: "Discard carried",
    discardCarriedQuestion: "Put the carried cards aside face down. The deal then takes new ones.",
    cutCard: "Cut card",
    cutCardQuestion: "This makes the round the shoe’s last, and cannot be undone.",
    newShoe: "New shoe",
    newShoeQuestion: "This shoe then ends before its cut card.",
  },
  forms: {
    void: {
      name: "Void this round",
      note: "Every stake goes back, and the cards stay out of the shoe. Players see the reason.",
    },
    correct: {
      name: "Correct a paid round",
      note: "Enter both hands as they really were, such as 9S KD. The differences are paid and taken back at once, and what a balance cannot give becomes a debt. Players see the reason.",
    },
    playersCards: "Player’s cards",
    bankersCards: "Banker’s cards",
    voidPaid: {
      name: "Void a paid round",
      note: "Lost stakes go back and wins are taken back. This cannot be undone. Players see the reason.",
    },
    "suspend-side-bets": {
      name: "Suspend side bets",
      note: "From the next round on.",
    },
    "resume-side-bets": {
      name: "Resume side bets",
      note: "From the next round on.",
    },
  },
  refusals: {
    unknown_code: "Unknown card. Enter it again.",
    bad_card: "Write cards as rank and suit, such as 9S KD.",
    impossible_card: "Impossible card: the shoe has no such card left.",
    coup_finished: "One card too many. Discard it if it has left the shoe.",
    reveal_first: "One card too many. Show the cards on the table first.",
    coup_unfinished: "The hands are not finished.",
    nothing_to_reveal: "No card is ready to be shown.",
    place_taken: "That place has its card.",
    carry_mismatch: "This is not the carried card. Scan it again, or call a supervisor.",
    nothing_carried: "No carried card is still to be dealt.",
    carried_first: "This plays a carried card. Discard the carried cards first.",
    no_shoe: "The table needs a new shoe.",
    burn_first: "Show the first card first.",
    cut_card_out: "The cut card is out already.",
    bad_coup: "These hands do not follow the drawing rules.",
    same_coup: "The round has these cards already.",
  },
};
