// Short replies that bargain over a task just given: another day, "I can't", "never mind". They state nothing new.
import { thingsNamed } from "./fit.ts";
import { isJest, isRefused } from "./guards.ts";
import { followsClosely } from "./links.ts";
import type { Candidate, Tracker, Update } from "./tracker.ts";
import type { Turn } from "./turn.ts";

const CONFIDENCE = 0.75;
/** A reply whose own words weigh more than this may be about something else, and is left to the trees. */
const MAX_OWN = 50;
const MAX_CALLING_OFF = 10;

type Change = Pick<Update, "status" | "owner" | "due">;

function fromOwner(turn: Turn, { item }: Candidate): Change | null {
  if (turn.date) return turn.date > (item.due ?? turn.date) && !isRefused(turn) ? { due: turn.date } : null;
  if (!turn.has("declines") || turn.has("acceptance", "approval") || turn.act("commitment") > 0.5) return null;
  return { owner: turn.named().find((id) => id !== item.author.id) ?? null };
}

/** The ledger has no status for a task that was called off, and "done" would be untrue. */
function fromAsker(turn: Turn): Change | null {
  return turn.has("calls_off") &&
    turn.words.length <= MAX_CALLING_OFF &&
    !turn.asks &&
    !turn.date &&
    !turn.has("request")
    ? { status: "unclear" }
    : null;
}

/** Whether the message was such a reply. */
export function readResponse(turn: Turn, candidates: Candidate[], tracker: Tracker): boolean {
  const bargains = turn.asks || turn.has("redate", "seeks_approval", "declines", "calls_off");
  if (isJest(turn) || !(bargains || turn.has("commitment"))) return false;
  const latest = candidates.find(({ item }) => followsClosely(turn, item));
  if (latest?.item.kind !== "action" || thingsNamed(turn, latest)[0] > (bargains ? MAX_OWN : 0)) return false;
  const { item } = latest;
  if (item.owner?.id === item.author.id) return false;
  const change = turn.isFrom(item.owner?.id) ? fromOwner(turn, latest) : turn.isFrom(item.author.id) && fromAsker(turn);
  if (change) tracker.update(item, turn, { ...change, quote: turn.message.text, confidence: CONFIDENCE });
  return Boolean(change);
}
