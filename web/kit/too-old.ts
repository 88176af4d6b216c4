// This is a script of its own, because a browser that is too old may not even parse the pages' script. Keep its syntax old too.

const notices = [
  "This browser is too old for Sabot, which may not work in it. Please update it.",
  "Dieser Browser ist zu alt für Sabot. Bitte aktualisieren Sie ihn.",
  "Acest browser este prea vechi pentru Sabot. Te rugăm să îl actualizezi.",
  "此浏览器版本过旧，Sabot 可能无法正常运行。请更新浏览器。",
  "Chrome 120 · Firefox 128 · Safari 17",
];

// The first versions with both of these are Chrome 120, Firefox 128 and Safari 17.
if (typeof URL.canParse !== "function" || typeof CSS.registerProperty !== "function") {
  const notice = document.createElement("div");
  notice.setAttribute("role", "alert");
  notice.style.cssText =
    "position:fixed;top:0;left:0;right:0;z-index:9999;padding:8px 12px;background:#ffe9b0;color:#111;font:14px sans-serif";
  const close = document.createElement("button");
  close.setAttribute("aria-label", "Close");
  close.style.cssText = "float:right;width:44px;height:44px;border:0;background:none;color:#111;font:28px sans-serif";
  close.textContent = "×";
  close.addEventListener("click", () => notice.remove());
  notice.appendChild(close);
  for (const text of notices) {
    const line = document.createElement("p");
    line.style.margin = "4px 0";
    line.textContent = text;
    notice.appendChild(line);
  }
  document.body.appendChild(notice);
}

export {};
