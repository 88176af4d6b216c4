import { diceStudio, studio } from "./casino.ts";
import { atConsole, goOn, say, type } from "./console.ts";
import { betsOpen, expect, screens, spot, test } from "./fixtures.ts";
import { looker, tagged } from "./tour.ts";

const tours = [
  ["desktop", "desktop", "en-GB"],
  ["laptop", "phone", "de-DE"],
  ["phone", "landscape", "ro-RO"],
];

const everyday = ["laptop, phone, de-DE", "phone, landscape, ro-RO"];

/** Returns a console and a player's table, with a camera that can be started. */
async function pair(casino, visit, [dealers, players, locale], game) {
  const options = { ...screens[dealers], locale, permissions: ["camera", "microphone"] };
  const dealer = await atConsole(casino, visit, "Ana", "supervisor", options);
  const player = await visit("/tables/studio", { ...screens[players], locale });
  const film = async () => {
    await dealer.locator(".camera .button").first().click();
    await expect(player.locator(".room[data-video]")).toBeAttached();
    await dealer.evaluate(() => scrollTo(0, 0));
  };
  return {
    dealer,
    player,
    film,
    atDesk: looker(dealer, `${game}-console-${dealers}`),
    atTable: looker(player, `${game}-studio-${players}`),
  };
}

for (const tour of tours) {
  test(`studio tour: squeeze, ${tour.join(", ")}`, tagged(everyday, tour), async ({ casino, visit }) => {
    await casino.start(studio('procedure = "squeeze"\nsqueeze_time = "4s"'));
    const { dealer, player, film, atDesk, atTable } = await pair(casino, visit, tour, "squeeze");
    await goOn(dealer);
    await goOn(dealer);
    await atDesk("burn");
    await type(dealer, "7h");
    await goOn(dealer);
    await betsOpen(player);
    await spot(player, "banker").click();
    await expect(spot(player, "banker")).toContainText("10");
    await (await casino.guest()).call("POST", "/tables/studio/chat", { text: "Banker, please" });
    await dealer.keyboard.press("F7");
    await expect(dealer.locator(".pad")).toBeVisible();
    for (const card of ["ad", "qc", "xx"]) await type(dealer, card);
    await atDesk("refusal");
    for (const card of ["ac", "8c"]) await type(dealer, card);
    await goOn(dealer);
    await atDesk("squeeze");
    await atTable("face-down");
    await goOn(dealer);
    await player.waitForFunction(
      () => getComputedStyle(document.querySelector(".bent") ?? document.body).getPropertyValue("--bend") > 0.4,
    );
    await atTable("bent", false);
    await film();
    await goOn(dealer);
    await goOn(dealer);
    await goOn(dealer);
    await expect(player.locator(".win b")).toBeVisible();
    await atTable("video-paid", false);
    await goOn(dealer);
    await betsOpen(player);
    await spot(player, "player").click();
    await atTable("video-betting");
    await atDesk("betting");
    await dealer.locator(".staff-bar .button").click();
    await atDesk("supervision");
  });

  test(`studio tour: Dice52, ${tour.join(", ")}`, tagged(everyday, tour), async ({ casino, visit }) => {
    await casino.start(diceStudio);
    const { dealer, player, film, atDesk, atTable } = await pair(casino, visit, tour, "dice");
    await film();
    await goOn(dealer);
    await goOn(dealer);
    await spot(player, "odds-4").click();
    await expect(spot(player, "base")).toHaveAttribute("data-staked");
    await atTable("video");
    const betting = await say(dealer).textContent();
    await dealer.keyboard.press("F7");
    await expect(say(dealer)).not.toHaveText(betting);
    await atDesk("throw");
  });
}

test("tour: the default lobby and an automatic 6 Scanner table", async ({ casino, visit }) => {
  await casino.start("");
  const page = await visit("/");
  await expect(page.locator(".tile")).toHaveCount(7);
  await looker(page, "default")("lobby");
  await casino.kill();
  await casino.start(
    '[[table]]\nid = "six"\ngame = "baccarat"\nprocedure = "six-scanner"\nbetting_time = "1s"\ncard_time = "2s"',
  );
  const phone = await visit("/tables/six", screens.phone);
  await expect(phone.locator(".hand .card")).toHaveCount(6);
  await expect(phone.locator(".hand .card[data-card]")).not.toHaveCount(0);
  await looker(phone, "default")("six-scanner", false);
});
