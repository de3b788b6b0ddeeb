import { expect, test } from "vitest";
import { decisionChains } from "../../src/web/page/chains.ts";
import { quoteRange } from "../../src/web/page/quote-range.ts";

test.each([
  ["Fine. We ship on Friday.", "We ship", "We ship"],
  ["Fine.  WE\nship on Friday.", "we ship", "WE\nship"],
  ["🎉 修好了ＡＢＣ－１２３，明天上线", "abc-123,明天", "ＡＢＣ－１２３，明天"],
  ["Das ﬁnale Cafe\u0301 ist zu", "finale cafe", "ﬁnale Cafe\u0301"],
  ["We ship on Friday.", "Monday", undefined],
  ["We ship on Friday.", "", undefined],
])("in %j the quote %j is found as it was written", (text, quote, expected) => {
  const range = quoteRange(text, quote);
  expect(range ? text.slice(...range) : undefined).toBe(expected);
});

test("each decision is in one chain, under what replaced it", () => {
  const successors = { a: "c", b: null, c: "d", d: null, e: "absent", f: "g", g: "f" };
  const decisions = Object.entries(successors).map(([id, superseded_by]) => ({ id, superseded_by, timestamp: id }));
  const chains = decisionChains(decisions).map((chain) => chain.map(({ id }) => id).join(""));
  expect(chains).toEqual(["e", "dca", "b", "gf"]);
});
