// The safeguards on staff: a second factor, a lock, and a second person.

import { createHmac } from "node:crypto";
import { studio } from "./casino.ts";
import {
  coups,
  expect,
  expectAccessible,
  notices,
  openPanel,
  panel,
  screens,
  sitDown,
  spot,
  test,
} from "./fixtures.ts";
import { atOffice, button, confirm, saveScreenshot } from "./office.ts";

const password = "a long enough password";

/** Works a code out as RFC 6238 says, as any authenticator app would. */
function codeOf(secret, stepsAhead = 0) {
  const digits = [...secret.replaceAll(" ", "")].map((letter) => "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567".indexOf(letter));
  const bits = digits.map((digit) => digit.toString(2).padStart(5, "0")).join("");
  const key = Buffer.from(bits.match(/.{8}/g).map((byte) => Number.parseInt(byte, 2)));
  const step = Buffer.alloc(8);
  step.writeBigInt64BE(BigInt(Math.floor(Date.now() / 30_000) + stepsAhead));
  const hash = createHmac("sha1", key).update(step).digest();
  return String((hash.readUInt32BE(hash[19] & 15) & 0x7fffffff) % 1e6).padStart(6, "0");
}

async function enter(page, label, text) {
  await page.getByLabel(label).fill(text);
  await page.keyboard.press("Enter");
}

async function signIn(page) {
  await page.getByLabel("Name").fill("ΆΝΝΑ");
  await enter(page, "Password", password);
}

test("a support agent sets up a second factor, lands on the page asked for, and is locked out when idle", async ({
  casino,
  visit,
}) => {
  await casino.start(`[staff]\nrequire_second_factor = true\nlock_after = "10m"\n${studio()}`);
  casino.staff("Άννα", "support");
  const invitation = casino.run("staff", "invite", "Άννα").split("=")[1];
  const page = await visit(`/staff#invitation=${invitation}`, screens.phone, (fresh) => fresh.clock.install());
  await page.getByLabel("Password, of at least").fill(password);
  await page.getByLabel("Password again").fill(password);
  await button(page, "Save").click();
  await expect(page.getByRole("status")).toContainText("Your password is saved.");
  await page.goto(`${casino.url}/office/players?q=a%26b`);
  await page.getByRole("link", { name: "Sign in" }).click();
  await signIn(page);
  const secret = await page.locator(".factor-secret").textContent();
  await expectAccessible(page);
  await saveScreenshot(page, "enrolment");
  await enter(page, "The code that the app shows", "12345");
  await expect(page.getByRole("alert")).toContainText("The code is wrong");
  await enter(page, "The code that the app shows", codeOf(secret));
  await expect(page.locator(".recovery-codes")).toHaveText(/^(\w{4}-\w{4}-\w{4}\s?){10}$/);
  await saveScreenshot(page, "recovery-codes");
  await page.getByRole("checkbox").check();
  await button(page, "Continue").click();
  await expect(page.getByRole("textbox")).toHaveValue("a&b");

  await page.clock.fastForward("09:00");
  await page.keyboard.press("Shift");
  await page.clock.fastForward("09:00");
  await page.reload();
  await expect(page.getByRole("textbox")).toHaveValue("a&b");
  await page.clock.fastForward("02:00");
  await page.getByRole("link", { name: "Sign in" }).click();
  await signIn(page);
  await enter(page, "The code from your app", codeOf(secret, 1));
  await button(page, "Sign out").click();
  await expect(page.getByRole("heading")).toHaveText("Staff sign-in");
  await page.goBack();
  await expect(page.getByRole("heading")).toContainText("Sign in");
});

test("a large goodwill payment waits for a second person, and the player is told what it was", async ({
  casino,
  visit,
}) => {
  const { dealer, page: player } = await sitDown({ casino, visit }, '[staff]\nsecond_person_above = "50.00"');
  await spot(player, "tie").click();
  await expect(player.locator('[data-meter="bet"]')).toHaveText("€10.00");
  await dealer.do("close");
  await expect(player.locator(".layout[data-open]")).toHaveCount(0);
  await dealer.deal(coups.playerNatural);
  await dealer.do("confirm");

  const sam = await atOffice({ casino, visit }, "/office/rounds?player=1", screens.desktop, "Sam", "supervisor");
  await saveScreenshot(sam, "search");
  await sam.getByRole("link", { name: "Players" }).click();
  await sam.getByRole("link", { name: "(1)" }).click();
  await enter(sam, "New note", "Says that the video froze.");
  await expect(sam.getByRole("cell", { name: "Says that the video froze." })).toBeVisible();
  await expectAccessible(sam);
  await saveScreenshot(sam, "player");
  await sam.getByRole("link", { name: "studio.1" }).click();
  const form = sam.getByRole("form", { name: "goodwill" });
  await form.getByLabel("Amount").fill("75");
  await form.getByLabel("Reason").fill("The video froze");
  await sam.keyboard.press("Enter");
  await confirm(sam, "Confirm");
  await expect(sam.getByRole("region", { name: "Request 1" })).toContainText("Someone else must approve your request.");
  await expect(button(sam, "Approve")).toHaveCount(0);

  const ada = await atOffice({ casino, visit }, "/office/");
  await ada.getByRole("link", { name: "Requests that wait for a second person: 1" }).click();
  await expectAccessible(ada);
  await saveScreenshot(ada, "approvals");
  await confirm(ada, "Approve");
  await expect(ada.getByRole("row", { name: "1: goodwill" })).toContainText("done");
  await expect(player.locator('[data-meter="balance"]')).toHaveText("€10,065.00");
  await expect(notices(player)).toHaveCount(0);
  await openPanel(player, "History");
  await expect(panel(player).locator("summary").first()).toContainText(/Goodwill payment.*\+€75.00/);
  for (const name of ["staff", "reports"]) {
    await ada.goto(`${casino.url}/office/${name}`);
    await expectAccessible(ada);
    await saveScreenshot(ada, name);
  }
});
