// Scanners at the real console. The finer points of reading keys are in console-reader.spec.ts.

import { studio } from "./casino.ts";
import { atWatchedConsole, pressKeys, promptLine, stopClock, throughApi } from "./console.ts";
import { cardsOf, expect, expectAccessible, panel, test } from "./fixtures.ts";

/** Returns a dealer's console, on a stopped clock, at a table that waits for its first card. */
async function atFirstCard(casino, visit, settings) {
  await casino.start(studio(settings));
  const { page, sent } = await atWatchedConsole(casino, visit, "Ana");
  const ana = throughApi(casino, "Ana");
  await ana.openFirstRound();
  await ana.do("close");
  await expect(promptLine(page)).toContainText("Card to");
  await stopClock(page);
  return { page, sent };
}

/** Sends a scan as the keyboard events that a computer's layout makes of it: pairs of the character and the key. */
const scanAs = (page, ...strokes) =>
  page.evaluate(
    (all) => {
      for (const [key, name] of all) {
        const [code, shift] = name.split("+").reverse();
        const init = { key, code, shiftKey: Boolean(shift), bubbles: true, cancelable: true };
        document.activeElement.dispatchEvent(new KeyboardEvent("keydown", init));
      }
    },
    [...strokes.map((stroke) => stroke.split(" ")), ["Enter", "Enter"]],
  );

test("a pause inside a scan loses nothing, also in the chat, and a slow double read counts once", async ({
  casino,
  visit,
}) => {
  const { page, sent } = await atFirstCard(casino, visit, 'procedure = "six-scanner"');
  await pressKeys(page, "6:", 5);
  await page.clock.runFor(60);
  await pressKeys(page, "KD\n", 5);
  await pressKeys(page, "9S\n9S\n", 50);
  await page.getByRole("textbox").focus();
  await pressKeys(page, "hi", 200);
  await pressKeys(page, "5:", 5);
  await page.clock.runFor(60);
  await pressKeys(page, "2C\n", 5);
  await expect.poll(() => sent).toEqual(["card 6 KD", "card 9S", "card 5 2C"]);
  await expect(page.getByRole("textbox")).toHaveValue("hi");
});

test("a configured code with a space matches", async ({ casino, visit }) => {
  const { page } = await atFirstCard(casino, visit, 'barcodes = { "01 07" = "7H" }');
  await pressKeys(page, "01 07\n", 5);
  await expect.poll(() => cardsOf(page, "player")).toBe("7H");
});

test("a US scanner is read on German and AZERTY layouts, and one that is set to AZERTY can be named", async ({
  casino,
  visit,
}) => {
  const { page, sent } = await atFirstCard(casino, visit, 'procedure = "six-scanner"');
  await scanAs(page, "2 Digit2", "Ö Shift+Semicolon", "7 Digit7", "H Shift+KeyH");
  await scanAs(page, "Q Shift+KeyA", "S Shift+KeyS");
  await expect.poll(() => sent).toEqual(["card 2 7H", "card AS"]);

  await page.clock.resume();
  await page.getByRole("button", { name: "Settings" }).click();
  await panel(page).getByLabel("As this computer").check();
  await expectAccessible(page);
  await page.reload();
  await expect(promptLine(page)).toContainText("Card to");
  await scanAs(page, "Q Shift+KeyA", "S Shift+KeyS");
  await expect.poll(() => sent.at(-1)).toBe("card QS");
});
