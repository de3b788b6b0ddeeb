// The pure rules for when two copies of one thing meet.
import type { Conversation } from "../store/conversations.ts";
import type { MessageRow, Utterance } from "../store/message-rows.ts";
import type { Person } from "../store/people.ts";

export type Copy = Pick<
  MessageRow,
  "source_version" | "source_fidelity" | "edited_timestamp" | "deleted_timestamp" | "content_hash"
>;

/**
 * `changed`: the incoming copy wins. `same`: it says nothing new. `stale`: the stored copy wins.
 * When nothing orders two copies the later arrival wins, unless it is `superseded`: its text was replaced before.
 */
export function compareCopies(
  stored: Copy,
  incoming: Copy,
  superseded = (): boolean => false,
): "changed" | "same" | "stale" {
  if (incoming.source_fidelity < stored.source_fidelity) return "stale";
  const isRicher = incoming.source_fidelity > stored.source_fidelity;
  const bothVersioned = incoming.source_version > 0 && stored.source_version > 0;
  const order =
    (bothVersioned ? incoming.source_version - stored.source_version : 0) ||
    (incoming.deleted_timestamp ?? 0) - (stored.deleted_timestamp ?? 0) ||
    (incoming.edited_timestamp ?? 0) - (stored.edited_timestamp ?? 0);
  if (order < 0) return "stale";
  if (incoming.content_hash === stored.content_hash) return "same";
  return order === 0 && !isRicher && superseded() ? "stale" : "changed";
}

/**
 * Whether two copies with one id are two messages. One of sender, time and text can be a correction, and an export can
 * date an edited message by its edit. Anything more is another message.
 */
export function areTwoMessages(a: Utterance, b: Utterance): boolean {
  const [otherSender, otherTime, otherText] = [
    a.sender_id !== b.sender_id,
    a.timestamp !== b.timestamp,
    a.text !== b.text,
  ];
  if (otherSender) return otherTime || otherText;
  const lastEdit = Math.max(a.edited_timestamp ?? -1, b.edited_timestamp ?? -1);
  return otherTime && otherText && lastEdit < Math.max(a.timestamp, b.timestamp);
}

/** A directory's name outranks the one on a message; every other spelling becomes an alias. */
export function mergePerson(stored: Person | null, incoming: Person): Person {
  if (!stored) return incoming;
  const preferred = incoming.from_profile ? incoming.display_name : stored.display_name;
  const name = preferred ?? stored.display_name ?? incoming.display_name;
  const address = incoming.email_or_upn ?? stored.email_or_upn;
  const spellings = [
    ...stored.aliases,
    stored.display_name,
    stored.email_or_upn,
    incoming.display_name,
    ...incoming.aliases,
  ];
  return {
    ...stored,
    display_name: name,
    email_or_upn: address,
    aliases: [...new Set(spellings)].filter(
      (alias): alias is string => alias !== null && alias !== name && alias !== address,
    ),
    from_profile: stored.from_profile || incoming.from_profile,
  };
}

/** The newer record wins, and the other fills its gaps. */
export function mergeConversation(stored: Conversation | null, incoming: Conversation): Conversation {
  if (!stored) return incoming;
  const [newer, older] = incoming.version >= stored.version ? [incoming, stored] : [stored, incoming];
  return {
    ...stored,
    type: newer.type === "unknown" ? older.type : newer.type,
    topic: newer.topic ?? older.topic,
    fallback_title: newer.fallback_title ?? older.fallback_title,
    participants: newer.participants.length > 0 ? newer.participants : older.participants,
    team_id: newer.team_id ?? older.team_id,
    team_name: newer.team_name ?? older.team_name,
    group_id: newer.group_id ?? older.group_id,
    created_at: newer.created_at ?? older.created_at,
    read_until: Math.max(newer.read_until ?? 0, older.read_until ?? 0) || null,
    version: newer.version,
  };
}
