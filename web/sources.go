// Package web holds the sources of Sabot's pages.
//
// Its folders form rows, and a folder imports only from the rows below its own. biome.json enforces this.
//
//	6  player, dealer  The two apps. Each is a bundle of its own, and neither imports the other.
//	6  office          The small script of the back office, whose pages are made on the server.
//	5  games           Each game's screen, and the Game interface through which the apps use it.
//	4  kit             Elements and styles that the apps and games share, such as cards, chips and the chat.
//	3  net             HTTP, WebSocket and WebRTC, and the session that they keep up to date.
//	2  model           State and arithmetic, without the DOM or the network.
//	1  locales         Translations, and the formats of amounts and times.
//
// Any folder can import wire.ts, which has the API's types. "make generate" writes it.
package web

import "embed"

// Sources is the pages' HTML, TypeScript and CSS. Its layout is not promised.
//
//go:embed *.ts art dealer games kit locales model net office player
var Sources embed.FS
