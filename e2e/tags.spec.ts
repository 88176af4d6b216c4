import { diceStudio } from "./casino.ts";
import { expect, expectAccessible, openPanel, panel, screens, test } from "./fixtures.ts";

test("players who share a name with each other and the dealer are told apart at the seats and in the chat", async ({
  casino,
  visit,
}) => {
  await casino.start(diceStudio);
  const dealer = casino.staff("Ana");
  const tags = [];
  // The second name starts with a Cyrillic letter, and the third is as wide as a name can be.
  for (const [i, nickname] of ["Ana", "Аna", "W".repeat(20)].entries()) {
    const guest = await casino.guest();
    tags.push(`#${(await guest.call("PUT", "/me/nickname", { nickname })).tag}`);
    await guest.do("sit", { seat: i + 1 });
    await guest.call("POST", "/tables/studio/chat", { text: "I am the real Ana" });
  }
  await dealer.call("POST", "/tables/studio/chat", { text: "Place your bets" });

  const page = await visit("/tables/studio", screens["small-phone"]);
  await expect(page.locator(".seat .player-tag")).toHaveText(tags);
  for (const tag of await page.locator(".seat .player-tag").all()) await expect(tag).toBeInViewport({ ratio: 1 });
  await openPanel(page, "Chat");
  await expect(panel(page).locator(".chat-head > :first-child")).toHaveText([...tags, "Dealer"]);
  await expect(panel(page).locator(".chat-badge")).toHaveCount(1);
  await expectAccessible(page);
});
