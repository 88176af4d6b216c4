// A table with a card-reading shoe, rehearsed with `sabot shoe`.

import { once } from "node:events";
import { program } from "./build.ts";
import { studio } from "./casino.ts";
import { atConsole, pressPrimary, promptLine, typeEntry } from "./console.ts";
import { betsOpen, cardsOf, expect, expectAccessible, openPanel, panel, screens, spot, test } from "./fixtures.ts";
import { keepScreenshot } from "./screenshots.ts";

const shoot = (page, name) => keepScreenshot(page, `shoe-${name}`);
const shoeState = (page) => page.locator(".reader-state");

/** Starts a shoe and its first round, and closes the betting once a player has staked. */
async function rehearse({ casino, visit }, flags, settings = "") {
  const shoe = casino.startHelper(program, ["shoe", "--listen", "127.0.0.1:0", ...flags]);
  const [address] = String(await once(shoe.stdout, "data")).match(/tcp:\S+/);
  await casino.start(studio(`shoe_reader = "${address}"\n${settings}`));
  const dealer = await atConsole(casino, visit, "Ana", "dealer", screens.laptop);
  await expect(shoeState(dealer)).toHaveText("The shoe is connected.");
  await pressPrimary(dealer);
  const atShoe = (...lines) => shoe.stdin.write(`${lines.join("\n")}\n`);
  atShoe("shoe 3C");
  await expect(promptLine(dealer)).toHaveText("Burn 3");
  await pressPrimary(dealer);
  const player = await visit("/tables/studio", screens.phone);
  await betsOpen(player);
  await spot(player, "player").click();
  await expect(spot(player, "player")).toHaveAttribute("data-staked");
  await dealer.keyboard.press("F7");
  await expect(promptLine(dealer)).toHaveText("Card to Player");
  return { shoe, atShoe, dealer, player };
}

test("a card that the shoe cannot read is typed, and players are told which", async ({ casino, visit }) => {
  const { shoe, atShoe, dealer, player } = await rehearse({ casino, visit }, []);
  atShoe("9S", "misread 2H");
  await expect(shoeState(dealer)).toHaveText("The shoe could not read the card: enter it by hand.");
  await expectAccessible(dealer);
  await shoot(dealer, "misread");
  await typeEntry(dealer, "2H");
  atShoe("clear", "KD 5C", "");
  await expect.poll(() => cardsOf(player, "banker")).toBe("2H 5C");
  await expect(player.locator(".call-aside")).toContainText("Entered by hand:");
  await expect(player.locator(".call-aside .small-card")).toHaveCount(1);
  await shoot(player, "typed");
  await pressPrimary(dealer);
  await openPanel(player, "History");
  await expect(panel(player).locator(".entry-note")).toContainText("Entered by hand:");
  await shoot(player, "history");
  shoe.kill();
  await expect(shoeState(dealer)).toHaveText("The shoe is not connected: enter the cards by hand.");
});

for (const procedure of ["standard", "squeeze"]) {
  test(`withheld faces lie face down until they come, at a ${procedure} table`, async ({ casino, visit }) => {
    const settings = `procedure = "${procedure}"\nsqueeze_time = "100ms"`;
    const { atShoe, dealer, player } = await rehearse({ casino, visit }, ["--withhold"], settings);
    atShoe("2S KH 3D 4C 4S 2H");
    await expect(promptLine(dealer)).toHaveText("Deal as the shoe says");
    await expect(player.locator(".hand .card")).toHaveCount(6);
    await shoot(player, `withheld-${procedure}`);
    atShoe("");
    await expect(promptLine(dealer)).not.toHaveText("Deal as the shoe says");
    for (let shown = 0; procedure === "squeeze" && shown < 6; shown++) await pressPrimary(dealer);
    await expect.poll(() => cardsOf(player, "player")).toBe("2S 3D 4S");
    await expect.poll(() => cardsOf(player, "banker")).toBe("KH 4C 2H");
  });
}

test("a fault of the shoe calls a supervisor, who is told what it was", async ({ casino, visit }) => {
  const { atShoe, dealer } = await rehearse({ casino, visit }, []);
  atShoe("9S 2H", "power");
  await expect(shoeState(dealer)).toHaveText("The shoe lost power. The rest of this round is entered by hand.");
  await shoot(dealer, "held");
  const supervisor = await atConsole(casino, visit, "Sam", "supervisor", screens.phone);
  await expect(supervisor.getByText("The shoe lost power during the round.")).toBeVisible();
  await shoot(supervisor, "supervisor");
  await supervisor.getByRole("button", { name: "Release" }).click();
  await expect(promptLine(dealer)).toHaveText("Card to Player");
});
