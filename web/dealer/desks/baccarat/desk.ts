import "./desk.css";
import { Hands } from "../../../games/baccarat/hands.ts";
import { text as playersText } from "../../../games/baccarat/locales/text.ts";
import { mishaps } from "../../../games/baccarat/stage.ts";
import { type LiveTable, live } from "../../../games/baccarat/table.ts";
import { playingCard } from "../../../kit/card.ts";
import { div, fill, set, span, svg } from "../../../kit/dom.ts";
import { pip, type Suit } from "../../../kit/suits.ts";
import { words } from "../../../locales/words.ts";
import type { Action, Desk, Order } from "../../desk.ts";
import { text as staffText } from "../../locales/text.ts";
import { stakesOn } from "../../stakes.ts";
import { roundAhead, type Subject } from "../../subject.ts";
import { forms } from "./forms.ts";
import { text } from "./locales/text.ts";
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

/** A card's own name is a code too, so the server is left to tell them apart. Each of six scanners puts its place first. */
function read(entry: string, { rules }: LiveTable): Order {
  const [, place, code] = (rules.procedure === "six-scanner" && /^([1-6]):(.+)$/.exec(entry)) || [];
  return code ? { type: "card", code, place: Number(place) } : { type: "card", code: entry };
}

function shoeInUse({ view }: LiveTable): Subject {
  const { number } = view.shoe;
  return { name: text().shoe(number), isCurrent: (now) => live(now).view.shoe.number === number };
}

function actions(table: LiveTable): Action[] {
  const [said, { phase, view }] = [text().actions, table];
  const hasShoe = !view.shoe.finished && phase !== "shuffling";
  const round = roundAhead(table, inPlay);
  const discardCarried = {
    name: said.discardCarried,
    allowed: view.shoe.carried > 0 && (phase !== "dealing" || view.player.cards.length === 0),
    order: { type: "discard-carried" },
    ask: { text: said.discardCarriedQuestion, about: round, takesReason: true },
  };
  return [
    { name: staffText().actions.takeBack, key: "F2", allowed: view.can_take_back, order: { type: "take-back" } },
    {
      name: said.discard,
      key: "F4",
      allowed: hasShoe,
      order: { type: "discard" },
      needsEntry: { text: said.discardEntry, about: round },
    },
    { name: staffText().actions.close, key: "F7", allowed: phase === "betting", order: { type: "close" } },
    {
      name: said.cutCard,
      key: "F8",
      allowed: hasShoe && !view.shoe.cut_card_out,
      order: { type: "cut-card" },
      ask: { text: said.cutCardQuestion, about: round },
    },
    ...(table.rules.procedure === "six-scanner" ? [discardCarried] : []),
    {
      name: said.newShoe,
      allowed: !inPlay(table) && hasShoe,
      order: { type: "new-shoe" },
      ask: { text: said.newShoeQuestion, about: shoeInUse(table) },
    },
  ];
}

export function baccaratDesk(): Desk {
  const [hands, facts] = [new Hands(), div("desk-facts")];
  const show = ({ view, rules, phase }: LiveTable): void => {
    const said = playersText();
    void hands.show(view, view.result.winner, true);
    for (const [i, place] of hands.elements.flatMap((hand) => [...hand.querySelectorAll(".card-place")]).entries()) {
      const number = placesFromLeft[i];
      set(place, {
        "data-next": number === view.next.place,
        "data-number": rules.procedure === "six-scanner" && String(number),
      });
    }
    fill(
      facts,
      view.round_in_shoe > 0 && span("", said.shoeAndRound(view.shoe.number, view.round_in_shoe)),
      phase === "ready" && view.shoe.burn_card && div("burn-card", playingCard(view.shoe.burn_card)),
      phase === "betting" && stakesOn(view.crowd),
      view.shoe.cut_card_out && span("cut-card", said.lastRound),
      ...mishaps(said.takenBack, view.taken_back),
      ...mishaps(said.discarded, view.discards),
    );
  };
  return {
    step: (table) => stepOf(live(table)),
    actions: (table) => actions(live(table)),
    forms: (table) => forms(live(table)),
    board: div("desk baccarat-desk", div("desk-hands", ...hands.elements), facts),
    show: (table) => show(live(table)),
    pad: pad(),
    read: (entry, table) => read(entry, live(table)),
    inPlay,
    bettingSeconds: (table) => live(table).rules.betting_seconds,
    doubleReadSeconds: (table) => live(table).rules.double_read_seconds,
    hasSqueezeCamera: (table) => live(table).rules.procedure === "squeeze",
    refusals: text().refusals,
  };
}
