// A real fault stops a table's payout, and everyone at it is told.

import { atConsole, promptLine } from "./console.ts";
import { betsOpen, expect, screens, spot, test } from "./fixtures.ts";
import { layoutChecker } from "./tour.ts";

const automatic = `
[[table]]
id = "studio"
game = "baccarat"
betting_time = "4s"
card_time = "0s"
result_time = "0s"
`;

// The trigger fails only a round that somebody has bet on.
const jam = "CREATE TRIGGER jam BEFORE INSERT ON results BEGIN SELECT RAISE(ABORT, 'jammed'); END";

test("players and staff see that a fault has stopped a table, and that it goes on", async ({ casino, visit }) => {
  await casino.start(automatic);
  casino.sql(jam);
  const supervisor = await atConsole(casino, visit, "Sam", "supervisor", screens.desktop);
  const player = await visit("/tables/studio", screens["small-phone"]);
  // A tap can come too late for its round. Once one has counted, betting does not open again, so a retry must not wait for that.
  await expect(async () => {
    if (await player.locator(".layout[data-open]").isVisible()) await spot(player, "banker").click({ timeout: 1000 });
    await expect(player.locator(".halt")).not.toBeEmpty({ timeout: 1000 });
  }).toPass({ intervals: [0] });

  await expect(player.locator(".halt")).toHaveText("A fault has stopped this table for now. Your bets are safe.");
  await layoutChecker(player, "set-aside")("player");
  await expect(promptLine(supervisor)).toHaveText("A fault has stopped the table");
  await layoutChecker(supervisor, "set-aside")("console");
  await supervisor.getByRole("link", { name: "Tables" }).click();
  await expect(supervisor.locator("[data-needs-help]")).toContainText("A fault has stopped the table");
  await supervisor.goto(`${casino.url}/office/`);
  await expect(supervisor.getByText("set aside by a fault")).toBeVisible();
  const lobby = await visit("/", { ...screens["small-phone"], locale: "de-DE" });
  await expect(lobby.locator(".tile")).toContainText("Außer Betrieb");
  await layoutChecker(lobby, "set-aside")("lobby");

  casino.sql("DROP TRIGGER jam");
  await expect(player.locator(".halt")).toBeEmpty();
  await betsOpen(player);
  expect(casino.run("audit")).toContain("Everything agrees");
});
