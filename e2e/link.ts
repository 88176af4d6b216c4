// A page's WebSocket, which a test can stall or cut.

export class Link {
  /** Each message that the page has sent, as an object. */
  sent = [];
  socketsOpened = 0;
  /** Returns a message for the page in place of one from the server, both as objects. */
  rewrite = (message) => message;
  #isStalled = { up: false, down: false };
  #held = [];
  #isCut = false;
  #open = new Set();

  /** Give this to `visit` as its `prepare`. */
  attach = (page) => page.routeWebSocket(/stream/, (browser) => this.#connect(browser));

  /** Holds messages back without closing the socket: "up" to the server, "down" to the page, or both. */
  stall(...directions) {
    for (const direction of directions.length > 0 ? directions : ["up", "down"]) this.#isStalled[direction] = true;
  }

  /** Closes the socket and refuses new ones. Whatever was held back is lost. */
  async cut() {
    this.#isCut = true;
    this.#held = [];
    await Promise.all([...this.#open].map((socket) => socket.close()));
    this.#open.clear();
  }

  /** Delivers what was held back, and lets the page connect again. */
  restore() {
    this.#isCut = false;
    this.#isStalled = { up: false, down: false };
    for (const deliver of this.#held.splice(0)) deliver();
  }

  #connect(browser) {
    if (this.#isCut) return browser.close();
    const server = browser.connectToServer();
    this.socketsOpened++;
    this.#open.add(browser).add(server);
    const pass = (direction, deliver) => (this.#isStalled[direction] ? this.#held.push(deliver) : deliver());
    browser.onMessage((message) => {
      this.sent.push(JSON.parse(message));
      pass("up", () => server.send(message));
    });
    server.onMessage((message) => pass("down", () => browser.send(JSON.stringify(this.rewrite(JSON.parse(message))))));
    return undefined;
  }
}
