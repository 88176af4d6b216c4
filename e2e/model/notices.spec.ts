import { expect, test } from "@playwright/test";
import { Notices } from "../../web/model/notices.ts";

test("the newest notices are shown, and none is retired before it has been shown for ten seconds", () => {
  let now = 0;
  const notices = new Notices(() => now);
  const shown = () => notices.shown.value.map(({ text }) => text).join("");
  for (const text of "abcd") notices.add({ table: "t", text });
  expect(shown()).toBe("bcd");
  now = 9000;
  notices.retire("t");
  expect(shown()).toBe("bcd");
  now = 11_000;
  notices.retire("another");
  expect(shown()).toBe("bcd");
  notices.retire("t");
  expect(shown()).toBe("a");
  notices.retire("t");
  expect(shown()).toBe("a");
  now = 22_000;
  notices.retire("t");
  expect(shown()).toBe("");
});
