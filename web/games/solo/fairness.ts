import { commitment } from "../../kit/commitment.ts";
import { type Child, div, html, section, setChildren } from "../../kit/dom.ts";
import { form } from "../../kit/form.ts";
import { closePanel } from "../../kit/panel.ts";
import { words } from "../../locales/words.ts";
import type { Move } from "../../model/move.ts";
import { hex } from "../../model/proof/sha256.ts";
import { Refused } from "../../net/api.ts";
import type { SoloCommand, SoloShoeView } from "../../wire.ts";
import { text as baccaratText } from "../baccarat/locales/text.ts";
import type { TableHost } from "../game.ts";
import { text } from "./locales/text.ts";

export function fairness(shoe: SoloShoeView, host: TableHost): Child[] {
  const labels = baccaratText().help;
  return [
    section(
      labels.fairnessTitle,
      labels.fairness,
      commitment(labels.thisCommitment, shoe.commitment),
      commitment(words().fairness.playerSeed, shoe.player_seed),
      commitment(labels.nextCommitment, shoe.next_commitment),
    ),
    section(text().seed.title, text().seed.about, seedForm(shoe, host)),
  ];
}

function seedForm(shoe: SoloShoeView, host: TableHost): HTMLElement {
  const labels = text().seed;
  const attributes = { class: "field", maxlength: 64, dir: "auto", autocomplete: "off", "aria-label": labels.title };
  const field = html("input", { ...attributes, value: shoe.next_player_seed });
  const saved = html("p", { role: "status" });
  const send = async (move: Move<SoloCommand>): Promise<void> => {
    const problem = await host.send(move);
    if (problem) throw new Refused(problem, text().refusals);
  };
  const submit = async (button: string): Promise<void> => {
    setChildren(saved);
    await send({ type: "seed", seed: field.value.trim() });
    setChildren(saved, field.value.trim() ? labels.saved : labels.removed);
    if (button !== "shuffle") return;
    await send({ type: "shuffle" });
    closePanel();
  };
  const onclick = (): void => {
    field.value = hex(crypto.getRandomValues(new Uint8Array(12)));
  };
  return form(
    "fields",
    submit,
    div("row", field, html("button", { type: "button", class: "button", onclick }, labels.random)),
    div(
      "row even",
      html("button", { class: "button" }, words().save),
      html("button", { class: "button primary", value: "shuffle" }, labels.saveAndShuffle),
    ),
    saved,
  );
}
