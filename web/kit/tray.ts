import "./tray.css";
import { type Cents, currencyCode, scaled, shortMoney } from "../locales/format.ts";
import { words } from "../locales/words.ts";
import { preferences, setPreferences } from "../model/preferences.ts";
import { chip } from "./chip.ts";
import { div, html, radioGroup, setAttributes, span } from "./dom.ts";
import { icon } from "./icons.ts";
import { playSound } from "./sound.ts";

export type Control = "undo" | "clear" | "double" | "rebet";
type Button = Exclude<Control, "clear">;

const holdTime = 600;

/** Returns the chip that was last picked in this currency. It is kept as an amount, so a new multiplier cannot raise it. */
function pickedChip(): Cents {
  const { chip: last, chipCurrency } = preferences.value;
  if (chipCurrency !== currencyCode()) {
    // A chip that was stored without a currency is in the base currency, so it is scaled to the player's. A chip that was
    // picked in another currency is replaced by the default chip.
    setPreferences({ chip: scaled(chipCurrency ? 10_00 : last), chipCurrency: currencyCode() });
  }
  return preferences.value.chip;
}

/** The chips to pick from. */
export class ChipRack {
  readonly element: HTMLElement;
  /** The value of the chip that is picked. */
  value: Cents;

  constructor(values: Cents[]) {
    const picked = pickedChip();
    this.value = values.findLast((value) => value <= picked) ?? Math.min(...values);
    const options = values.map((value) => ({ value, label: chip(value), spoken: shortMoney(value) }));
    this.element = radioGroup("tray-chips", words().chips, options, this.value, (value) => {
      this.value = value;
      setPreferences({ chip: value, chipCurrency: currencyCode() });
      playSound("chip");
    });
  }

  /** The element of the picked chip, from which a placed chip is animated. */
  get picked(): Element {
    return this.element.querySelector("input:checked") ?? this.element;
  }
}

/** Undo, Double and Rebet. */
export class BetButtons {
  readonly undo = controlButton("undo");
  readonly double = controlButton("double");
  readonly rebet = controlButton("rebet");

  constructor(use: (control: Control, button: HTMLElement) => void) {
    const ifEnabled = (control: Control, element: HTMLElement) => (): void => {
      if (element.getAttribute("aria-disabled") !== "true") use(control, element);
    };
    setAttributes(this.undo, { title: words().undoHint });
    onTapOrHold(this.undo, ifEnabled("undo", this.undo), ifEnabled("clear", this.undo));
    setAttributes(this.double, { onclick: ifEnabled("double", this.double) });
    setAttributes(this.rebet, { onclick: ifEnabled("rebet", this.rebet) });
  }

  /**
   * Enables and disables the buttons. It uses aria-disabled, so that a button keeps the keyboard focus between rounds.
   */
  allow(allowed: Record<Button, boolean>): void {
    for (const name of ["undo", "double", "rebet"] as const) {
      setAttributes(this[name], { "aria-disabled": String(!allowed[name]) });
    }
  }
}

function controlButton(name: Button): HTMLButtonElement {
  const attributes = { type: "button", class: "control", "data-control": name, title: words()[name] };
  return html("button", attributes, icon(name), span("control-name", words()[name]));
}

/** The chips and the buttons, below a table. */
export const chipTray = (rack: ChipRack, buttons: BetButtons): HTMLElement =>
  div("chip-tray", buttons.undo, rack.element, buttons.double, buttons.rebet);

/** Calls `tap` for a short press and `hold` for a long one, by pointer or by keyboard. */
function onTapOrHold(button: HTMLElement, tap: () => void, hold: () => void): void {
  let timer = 0;
  let held = false;
  const release = (): void => {
    clearTimeout(timer);
    button.classList.remove("holding");
  };
  const press = (): void => {
    release();
    held = false;
    button.classList.add("holding");
    timer = setTimeout(() => {
      held = true;
      release();
      hold();
    }, holdTime);
  };
  const finish = (): void => {
    if (!held) tap();
    held = false;
  };
  const activates = (event: KeyboardEvent): boolean => event.key === " " || event.key === "Enter";
  button.addEventListener("keydown", (event) => {
    if (!activates(event)) return;
    // By default, Enter would click repeatedly while it is held down.
    event.preventDefault();
    if (!event.repeat) press();
  });
  button.addEventListener("keyup", (event) => {
    if (!activates(event)) return;
    event.preventDefault();
    release();
    finish();
  });
  setAttributes(button, { onpointerdown: press, onclick: finish, oncontextmenu: (event) => event.preventDefault() });
  setAttributes(button, { onpointerup: release, onpointerleave: release, onpointercancel: release, onblur: release });
}
