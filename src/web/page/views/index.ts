import type { View } from "../parts.ts";
import type { Words } from "../words-en.ts";
import { ask } from "./ask.ts";
import { health } from "./health.ts";
import { actions, blockers, decisions, questions } from "./ledger.ts";
import { memory } from "./memory.ts";
import { search } from "./search.ts";
import { today } from "./today.ts";

export type ViewName = keyof Words["views"];

/** In the order of the navigation, and of the keys 1 to 9. */
export const VIEWS: Record<ViewName, View> = {
  today,
  decisions,
  actions,
  blockers,
  questions,
  search,
  ask,
  memory,
  health,
};

export const isViewName = (name: string): name is ViewName => Object.hasOwn(VIEWS, name);
