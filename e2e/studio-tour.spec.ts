import { diceStudio, studio } from "./casino.ts";
import { atConsole, pressPrimary, promptLine, typeEntry } from "./console.ts";
import { tapField } from "./dice.ts";
import { betsOpen, expect, screens, spot, test } from "./fixtures.ts";
import { layoutChecker, tourOptions } from "./tour.ts";

const tours = [
  ["desktop", "desktop", "en-GB"],
  ["laptop", "phone", "de-DE"],
  ["phone", "landscape", "ro-RO"],
  ["tablet", "tablet", "de-DE"],
];

const everyday = ["laptop, phone, de-DE", "phone, landscape, ro-RO"];

/** Returns a console and a player's table, with a camera that can be started. */
async function openBothPages(casino, visit, [dealers, players, locale], game) {
  const options = { ...screens[dealers], locale, permissions: ["camera", "microphone"] };
  const dealer = await atConsole(casino, visit, "Ana", "supervisor", options);
  const player = await visit("/tables/studio", { ...screens[players], locale });
  const startCamera = async () => {
    await dealer.locator(".camera .button").first().click();
    await expect(player.locator(".room[data-video]")).toBeAttached();
    await dealer.evaluate(() => scrollTo(0, 0));
    if (dealers === "tablet") await expect(dealer.locator(".camera-picture").first()).toBeInViewport({ ratio: 1 });
  };
  return {
    dealer,
    player,
    startCamera,
    checkConsole: layoutChecker(dealer, `${game}-console-${dealers}`),
    checkTable: layoutChecker(player, `${game}-studio-${players}`),
  };
}

for (const tour of tours) {
  test(`studio tour: squeeze, ${tour.join(", ")}`, tourOptions(everyday, tour), async ({ casino, visit }) => {
    await casino.start(studio('procedure = "squeeze"\nsqueeze_time = "4s"'));
    const { dealer, player, startCamera, checkConsole, checkTable } = await openBothPages(
      casino,
      visit,
      tour,
      "squeeze",
    );
    await pressPrimary(dealer);
    await pressPrimary(dealer);
    await checkConsole("burn");
    await typeEntry(dealer, "7h");
    await pressPrimary(dealer);
    await betsOpen(player);
    await spot(player, "banker").click();
    await expect(spot(player, "banker")).toContainText("10");
    await (await casino.guest()).call("POST", "/tables/studio/chat", { text: "Banker, please" });
    await dealer.keyboard.press("F7");
    await expect(dealer.locator(".pad")).toBeVisible();
    for (const card of ["ad", "qc", "xx"]) await typeEntry(dealer, card);
    await checkConsole("refusal");
    for (const card of ["ac", "8c"]) await typeEntry(dealer, card);
    await pressPrimary(dealer);
    await checkConsole("squeeze");
    await checkTable("face-down");
    await pressPrimary(dealer);
    await player.waitForFunction(
      () => getComputedStyle(document.querySelector(".bent") ?? document.body).getPropertyValue("--bend") > 0.4,
    );
    await checkTable("bent", false);
    await startCamera();
    await pressPrimary(dealer);
    await pressPrimary(dealer);
    await pressPrimary(dealer);
    await expect(player.locator(".win b")).toBeVisible();
    await checkTable("video-paid", false);
    await pressPrimary(dealer);
    await betsOpen(player);
    await spot(player, "player").click();
    await checkTable("video-betting");
    await checkConsole("betting");
    await dealer.locator(".staff-bar .button").click();
    await checkConsole("supervision");
  });

  test(`studio tour: Dice52, ${tour.join(", ")}`, tourOptions(everyday, tour), async ({ casino, visit }) => {
    await casino.start(diceStudio);
    const { dealer, player, startCamera, checkConsole, checkTable } = await openBothPages(casino, visit, tour, "dice");
    await startCamera();
    await pressPrimary(dealer);
    await pressPrimary(dealer);
    await tapField(player, "odds-4");
    await expect(spot(player, "base")).toHaveAttribute("data-staked");
    await checkTable("video");
    const betting = await promptLine(dealer).textContent();
    await dealer.keyboard.press("F7");
    await expect(promptLine(dealer)).not.toHaveText(betting);
    await checkConsole("throw");
  });
}

test("tour: the default lobby and an automatic 6 Scanner table", async ({ casino, visit }) => {
  await casino.start("");
  const page = await visit("/");
  await expect(page.locator(".tile")).toHaveCount(9);
  await layoutChecker(page, "default")("lobby");
  await casino.kill();
  await casino.start(
    '[[table]]\nid = "six"\ngame = "baccarat"\nprocedure = "six-scanner"\nbetting_time = "1s"\ncard_time = "2s"',
  );
  const phone = await visit("/tables/six", screens.phone);
  await expect(phone.locator(".hand .card")).toHaveCount(6);
  await expect(phone.locator(".hand .card[data-card]")).not.toHaveCount(0);
  await layoutChecker(phone, "default")("six-scanner", false);
});
