import "./desk.css";
import { Hands } from "../../../games/baccarat/hands.ts";
import { text as playersText } from "../../../games/baccarat/locales/text.ts";
import { removedCards } from "../../../games/baccarat/stage.ts";
import { asLiveTable, type LiveTable } from "../../../games/baccarat/table.ts";
import { playingCard } from "../../../kit/card.ts";
import { div, setAttributes, setChildren, span, svg } from "../../../kit/dom.ts";
import { pip, type Suit } from "../../../kit/suits.ts";
import { words } from "../../../locales/words.ts";
import type { Action, Desk, StaffMove } from "../../desk.ts";
import { text as staffText } from "../../locales/text.ts";
import { stakesOn } from "../../stakes.ts";
import { currentOrNextRound, type Subject } from "../../subject.ts";
import { forms } from "./forms.ts";
import { text } from "./locales/text.ts";
import { readerState } from "./shoe-reader.ts";
import { inPlay, stepOf } from "./steps.ts";

const placesFromLeft = [1, 3, 5, 2, 4, 6];

function pad(): Desk["pad"] {
  const rankNames: Record<string, string> = words().ranks;
  const ranks = "A 2 3 4 5 6 7 8 9 10 J Q K"
    .split(" ")
    .map((rank) => ({ text: rank, label: rank, name: rankNames[rank] ?? rank }));
  const sign = (suit: Suit): Node => svg("svg", { viewBox: "-11 -11 22 22", "data-suit": suit }, pip(suit, 0, 0, 20));
  return [
    ranks,
    (["C", "D", "H", "S"] as const).map((suit) => ({ text: suit, label: sign(suit), name: words().suits[suit] })),
  ];
}

/**
 * Sends the entry as a code, because the server reads both barcodes and names such as 7H. At a 6 Scanner table, each
 * scanner puts its place first, as in "6:KD".
 */
function read(entry: string, { rules }: LiveTable): StaffMove {
  const match = rules.procedure === "six-scanner" ? /^([1-6]):(.+)$/.exec(entry) : null;
  const [, place, code] = match ?? [];
  return code ? { type: "card", code, place: Number(place) } : { type: "card", code: entry };
}

function shoeInUse({ view }: LiveTable): Subject {
  const { number } = view.shoe;
  return { name: text().shoe(number), isCurrent: (now) => asLiveTable(now).view.shoe.number === number };
}

function actions(table: LiveTable): Action[] {
  const labels = text().actions;
  const { phase, view } = table;
  const hasShoe = !view.shoe.finished && phase !== "shuffling";
  const round = currentOrNextRound(table, inPlay);
  const discardCarried = {
    name: labels.discardCarried,
    allowed: view.shoe.carried > 0 && (phase !== "dealing" || view.player.cards.length === 0),
    move: { type: "discard-carried" },
    question: { text: labels.discardCarriedQuestion, subject: round, hasReasonField: true },
  };
  return [
    { name: staffText().actions.takeBack, key: "F2", allowed: view.can_take_back, move: { type: "take-back" } },
    {
      name: labels.discard,
      key: "F4",
      allowed: hasShoe,
      move: { type: "discard" },
      needsEntry: { text: labels.discardEntry, subject: round },
    },
    { name: staffText().actions.close, key: "F7", allowed: phase === "betting", move: { type: "close" } },
    {
      name: labels.cutCard,
      key: "F8",
      allowed: hasShoe && !view.shoe.cut_card_out,
      move: { type: "cut-card" },
      question: { text: labels.cutCardQuestion, subject: round },
    },
    ...(table.rules.procedure === "six-scanner" ? [discardCarried] : []),
    {
      name: labels.newShoe,
      allowed: !inPlay(table) && hasShoe,
      move: { type: "new-shoe" },
      question: { text: labels.newShoeQuestion, subject: shoeInUse(table) },
    },
  ];
}

export function baccaratDesk(): Desk {
  const hands = new Hands();
  const facts = div("desk-facts");
  const show = (table: LiveTable): void => {
    const { view, rules, phase } = table;
    const labels = playersText();
    hands.draw(view, view.result.winner);
    const places = hands.elements.flatMap((hand) => [...hand.querySelectorAll(".card-place")]);
    for (const [i, place] of places.entries()) {
      const number = placesFromLeft[i];
      setAttributes(place, {
        "data-next": number === view.next.place,
        "data-number": rules.procedure === "six-scanner" && String(number),
      });
    }
    setChildren(
      facts,
      view.round_in_shoe > 0 && span("", labels.shoeAndRound(view.shoe.number, view.round_in_shoe)),
      phase === "ready" && view.shoe.burn_card && div("burn-card", playingCard(view.shoe.burn_card)),
      phase === "betting" && stakesOn(view.crowd),
      view.shoe.cut_card_out && span("cut-card", labels.lastRound),
      ...removedCards(labels.takenBack, view.taken_back),
      ...removedCards(labels.discarded, view.discards),
      readerState(table),
    );
  };
  return {
    step: (table) => stepOf(asLiveTable(table)),
    actions: (table) => actions(asLiveTable(table)),
    forms: (table) => forms(asLiveTable(table)),
    board: div("desk baccarat-desk", div("desk-hands", ...hands.elements), facts),
    show: (table) => show(asLiveTable(table)),
    pad: pad(),
    read: (entry, table) => read(entry, asLiveTable(table)),
    inPlay,
    bettingSeconds: (table) => asLiveTable(table).rules.betting_seconds,
    doubleReadSeconds: (table) => asLiveTable(table).rules.double_read_seconds,
    hasSqueezeCamera: (table) => asLiveTable(table).rules.procedure === "squeeze",
    refusals: text().refusals,
  };
}
