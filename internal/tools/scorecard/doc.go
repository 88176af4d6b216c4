// Package scorecard reads baccarat results in the many forms in which people keep them. docs/reference/roads.md lists
// the forms. Input that could mean two things is refused, with the flag that would settle it. Whatever is left out or
// guessed is reported in a note.
//
// [Read] decodes the file (encoding.go), and then tries these forms in turn:
//
//  1. JSON or JSON Lines, including Sabot's own documents (jsontext.go, json.go, exports.go).
//  2. A sheet laid out as a Big Road (sheets.go).
//  3. A table with column titles, such as CSV (table.go, titles.go).
//  4. A list, which is free text such as "1. Banker" or "BBPT" (list.go, divide.go).
//  5. A table without usable titles (untitled.go).
//
// The code uses these terms:
//
//   - A token is a word, number or symbol. Messages to the user call it a sign. Its meaning comes from --key or from
//     the vocabulary in words.go.
//   - Folded text is text in lower case and without accents. All comparisons use it.
//   - A role is what a column or JSON field holds, such as the result or Player's cards.
//   - An entry is a table row or JSON element, with its cells sorted by role. shoes.go turns entries into shoes.
//   - A boundary is anything that marks the start of a new shoe.
//   - A mark is a yes-or-no fact about a round: a pair, a natural or a void.
//   - A problem makes the file unreadable, and is added by refuse. A note does not.
package scorecard
