// The engine that needs no model. What it claims about a message depends only on that message and on earlier ones,
// never on where a pack begins or ends.
import { shortHash } from "../../../ids.ts";
import type { DigestEngine } from "../engine.ts";
import { LEXICONS, Reading } from "./reading.ts";
import { readActions, readBlockers, readDecisions, readQuestions } from "./rules.ts";
import { Tracker } from "./tracker.ts";

export { CONTEXT_MESSAGES, MEMORY } from "./tracker.ts";

/** Raise the number with any change to the rules, so that archives are read again. */
export const ENGINE_VERSION = `1-${shortHash(LEXICONS.join())}`;

export const builtinEngine: DigestEngine = {
  name: "builtin",
  async extract(input) {
    const tracker = new Tracker(input);
    for (const message of input.pack.messages) {
      // A thumbs-up alone is noise to search, but it can approve something.
      if (message.noise === null || message.noise === "emoji") {
        const reading = new Reading(message);
        for (const rule of [readDecisions, readActions, readBlockers, readQuestions]) rule(reading, tracker);
      }
      tracker.remember(message);
    }
    return tracker.claims;
  },
};
