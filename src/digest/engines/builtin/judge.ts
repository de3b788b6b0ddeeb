// The trained parts of the engine. tests/evals/train.ts writes the files in model/, and docs/engine.md describes them.
import type { Item, ItemKind } from "../../ledger/item.ts";
import { type ActWeights, actProbabilities, parseActWeights } from "./acts.ts";
import actsFile from "./model/acts.txt" with { type: "text" };
import treesFile from "./model/trees.txt" with { type: "text" };
import type { Turn } from "./turn.ts";

/** What a message can do to an earlier item of each kind. */
export const ROLES = {
  decision: ["approve", "reverse", "restate"],
  action: ["accept", "done", "redate", "reassign", "restate"],
  blocker: ["clear", "restate"],
  question: ["answer", "restate"],
} as const;
export type Role = (typeof ROLES)[ItemKind][number];

/** Does the message state an item of this kind? Is its decision settled? Does it play this role for an item? */
export type Task = ItemKind | "settled" | Role;

export interface Judge {
  acts(features: string[]): Float64Array;
  /** The probability of a yes. `turn` and `item` let training look up the true answer. */
  score(task: Task, evidence: number[], turn: Turn, item?: Item): number;
}

/** Boosted trees, each complete to this depth: the feature and threshold of every split in level order, then its leaves. */
export const TREE_DEPTH = 4;
export const SPLITS = 2 ** TREE_DEPTH - 1;
export type Forest = { base: number; trees: number[][] };

export function leafOf(tree: number[], evidence: ArrayLike<number>): number {
  let node = 0;
  while (node < SPLITS)
    node = 2 * node + ((evidence[tree[2 * node] as number] as number) > (tree[2 * node + 1] as number) ? 2 : 1);
  return tree[SPLITS + node] as number;
}

export function forestProbability({ base, trees }: Forest, evidence: ArrayLike<number>): number {
  let sum = base;
  for (const tree of trees) sum += leafOf(tree, evidence);
  return 1 / (1 + Math.exp(-sum));
}

export function createJudge(weights: ActWeights, forests: Record<Task, Forest>): Judge {
  return {
    acts: (features) => actProbabilities(features, weights),
    score: (task, evidence) => forestProbability(forests[task], evidence),
  };
}

export const MODEL_FILES = [actsFile, treesFile];

let shipped: Judge | undefined;

export function shippedJudge(): Judge {
  shipped ??= createJudge(parseActWeights(actsFile), JSON.parse(treesFile));
  return shipped;
}
