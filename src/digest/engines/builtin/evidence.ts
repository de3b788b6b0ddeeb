// The numbers that the trees judge. Any change here needs the model trained again.
import { isCheckMark, reactionSymbol } from "../../../text/reactions.ts";
import { MINUTE } from "../../../time.ts";
import type { ItemKind } from "../../ledger/item.ts";
import { type Act, NAME_TOKEN } from "./acts.ts";
import { LAUGHTER } from "./guards.ts";
import { CUES } from "./reading.ts";
import { type Candidate, lastTouched } from "./tracker.ts";
import type { Turn } from "./turn.ts";

export const KINDS: ItemKind[] = ["decision", "action", "blocker", "question"];
const RESPONSES: Act[] = ["approve", "accept", "refuse", "answer", "unsure", "other"];
const OPENINGS: Act[] = ["decision", "proposal", "reverse", "request", "commitment", "blocker", "question", "other"];
const FAR = 20;

const flag = (value: unknown): number => (value ? 1 : 0);
const minutes = (span: number): number => Math.log2(1 + span / MINUTE);
const highest = (turns: Turn[], act: Act): number => Math.max(0, ...turns.map((turn) => turn.act(act)));
/** Drawn toward the usual value, so that a message with little around it looks ordinary. */
const mean = (values: number[], usual: number): number =>
  values.reduce((sum, value) => sum + value, 4 * usual) / (values.length + 4);

/** About the message itself; the start of every other list. */
function messageEvidence(turn: Turn): number[] {
  const { message, words } = turn;
  return [
    ...turn.acts,
    turn.act("decision") + turn.act("proposal") + turn.act("reverse"),
    turn.act("request") + turn.act("commitment"),
    turn.act("done") + turn.act("clear"),
    turn.act("approve") + turn.act("accept"),
    ...CUES.map((cue) => flag(words.cues.has(cue))),
    words.length,
    words.sentences.length,
    turn.subject.size,
    flag(turn.asks),
    flag(turn.named().length),
    flag(words.sentences[0]?.tokens.slice(0, 2).includes(NAME_TOKEN)),
    flag(/\d/.test(message.text)),
    flag(message.conversation_type === "chat"),
    flag(message.parent_id),
    flag(message.reply_to),
  ];
}

let latest: { turn: Turn; evidence: number[] } | undefined;

function ownEvidence(turn: Turn): number[] {
  if (latest?.turn !== turn) latest = { turn, evidence: messageEvidence(turn) };
  return latest.evidence;
}

/** For whether a message states a new item: what came before it, how others responded, and what is already open. */
export function originEvidence(turn: Turn, candidates: Candidate[]): number[] {
  const { message } = turn;
  const earlier = turn.earlier().filter((other) => other.isSpeech);
  const previous = earlier.find((other) => turn.follows(other));
  const following = turn.following();
  const responses = following.filter((other) => !other.isFrom(message.sender_id));
  const [response] = responses;
  const around = [...earlier, ...following];
  const reactions = message.reactions.filter(({ sender_id }) => sender_id !== message.sender_id);
  const ofKind = (kind: ItemKind): Candidate[] => candidates.filter(({ item }) => item.kind === kind);
  return ownEvidence(turn).concat([
    flag(turn.date),
    previous ? minutes(turn.time - previous.time) : FAR,
    flag(previous?.isFrom(message.sender_id)),
    flag(previous?.asks),
    ...OPENINGS.map((act) => previous?.act(act) ?? 0),
    response ? minutes(response.time - turn.time) : FAR,
    flag(following[0]?.isFrom(message.sender_id)),
    flag(response && turn.named().some((id) => response.isFrom(id))),
    response?.words.length ?? 0,
    ...RESPONSES.flatMap((act) => [response?.act(act) ?? 0, highest(responses, act)]),
    Math.max(0, ...responses.map((other) => other.act("approve") + other.act("accept"))),
    flag(responses.some((other) => other.has("joke"))),
    flag(responses.some((other) => other.has("refusal"))),
    flag(responses.some((other) => other.has("undecided"))),
    mean(
      around.map((other) => flag(other.has("smalltalk"))),
      0.03,
    ),
    mean(
      around.map((other) => other.act("other")),
      0.45,
    ),
    flag(reactions.some(({ type }) => isCheckMark(type))),
    flag(reactions.some(({ type }) => reactionSymbol(type) === "👍")),
    flag(reactions.some(({ type }) => LAUGHTER.test(type))),
    ...KINDS.flatMap((kind) => [
      Math.max(0, ...ofKind(kind).map(({ distinctive }) => distinctive)),
      Math.min(
        FAR,
        ...ofKind(kind).flatMap(({ item }) =>
          item.conversation_id === message.conversation_id ? minutes(turn.time - lastTouched(item)) : [],
        ),
      ),
    ]),
  ]);
}

/** For whether a message bears on an earlier item: how near it is, who is speaking, and what they have in common. */
export function linkEvidence(turn: Turn, candidate: Candidate, all: Candidate[]): number[] {
  const { message } = turn;
  const { item, shared, size, distinctive } = candidate;
  const { date } = turn;
  const cited = item.events.map(({ message_id }) => message_id);
  const earlier = turn.earlier().filter((other) => other.isSpeech && turn.follows(other));
  const distance = earlier.findIndex((other) => cited.includes(other.message.id));
  const between = earlier.slice(0, Math.max(0, distance));
  const last = earlier[distance];
  const rivals = all.filter((other) => other !== candidate && other.item.kind === item.kind);
  const isLocal = ({ item: other }: Candidate): boolean => other.conversation_id === message.conversation_id;
  const laterResponses = turn.following().filter((other) => !other.isFrom(item.author.id));
  return ownEvidence(turn).concat([
    KINDS.indexOf(item.kind),
    flag(isLocal(candidate)),
    flag(message.parent_id && item.thread_id === message.thread_id),
    flag(message.parent_id && item.thread_id !== message.thread_id),
    flag(message.parent_id === item.origin),
    flag(cited.includes(message.reply_to ?? "")),
    distance < 0 ? FAR : distance,
    distance < 0 ? FAR : between.filter((other) => !other.isFrom(item.author.id)).length,
    flag(between.some((other) => other.isFrom(message.sender_id))),
    Math.max(0, ...between.map((other) => other.act("question") + other.act("request") + other.act("proposal"))),
    flag(last?.asks),
    last?.act("reassign") ?? 0,
    minutes(turn.time - lastTouched(item)),
    minutes(turn.time - item.created_at),
    item.events.length,
    flag(turn.isFrom(item.author.id)),
    flag(turn.isFrom(item.owner?.id)),
    flag(turn.isFrom(item.events.at(-1)?.actor.id)),
    flag(item.owner),
    flag(item.owner?.id === item.author.id),
    flag(turn.named().includes(item.author.id ?? "")),
    flag(item.due),
    flag(date),
    flag(date && item.due && date > item.due),
    shared,
    shared / (size || 1),
    distinctive,
    distinctive - Math.max(0, ...rivals.map((other) => other.distinctive)),
    distinctive - Math.max(0, ...all.map((other) => (other === candidate ? 0 : other.distinctive))),
    rivals.filter((other) => isLocal(other) && lastTouched(other.item) > lastTouched(item)).length,
    rivals.filter((other) => isLocal(other) && turn.isFrom(other.item.owner?.id)).length,
    highest(laterResponses, "answer"),
    flag(turn.following().some((other) => other.isFrom(item.author.id))),
  ]);
}
