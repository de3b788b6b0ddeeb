// Writes what a batch says about accounts, people, conversations and the activity feed.
import type { Batch, SourceConversation, SourcePerson } from "../extractors/extractor.ts";
import { conversationId, deriveId, messageId, personId } from "../ids.ts";
import { saveActivity } from "../store/activity.ts";
import { type Conversation, findConversation, saveConversation } from "../store/conversations.ts";
import type { Archive } from "../store/database.ts";
import { findPerson, saveAccount, savePerson } from "../store/people.ts";
import { mergeConversation, mergePerson } from "./merge.ts";
import { refreshTitles } from "./titles.ts";

function toConversation(source: SourceConversation): Conversation {
  const { account } = source;
  return {
    id: conversationId(account, source.id),
    account_id: account,
    external_id: source.id,
    type: source.type,
    title: "",
    topic: source.topic,
    fallback_title: source.fallbackTitle,
    participants: source.members.map((member) => personId(account, member)),
    team_id: source.teamId && conversationId(account, source.teamId),
    team_name: source.teamName,
    channel_name: null,
    group_id: source.groupId,
    created_at: source.createdAt,
    last_activity_at: null,
    read_until: source.readUntil,
    version: source.version,
  };
}

function writePerson(db: Archive, source: SourcePerson): boolean {
  const id = personId(source.account, source.id);
  const stored = findPerson(db, id);
  const merged = mergePerson(stored, {
    id,
    account_id: source.account,
    external_id: source.id,
    display_name: source.name,
    email_or_upn: source.address,
    aliases: source.aliases,
    from_profile: source.fromProfile,
  });
  if (Bun.deepEquals(stored, merged)) return false;
  savePerson(db, merged);
  return true;
}

function writeConversation(db: Archive, source: SourceConversation): boolean {
  const incoming = toConversation(source);
  const stored = findConversation(db, incoming.id);
  const merged = mergeConversation(stored, incoming);
  if (Bun.deepEquals(stored, merged)) return false;
  saveConversation(db, merged);
  return true;
}

export function writeDirectory(db: Archive, batch: Omit<Batch, "messages">): void {
  for (const { id, tenant, me } of batch.accounts)
    saveAccount(db, { id, tenant_id: tenant, me_id: me && personId(id, me) });
  const changes = [
    ...batch.people.map((person) => writePerson(db, person)),
    ...batch.conversations.map((conversation) => writeConversation(db, conversation)),
  ];
  if (changes.includes(true)) refreshTitles(db);
  for (const { account, conversation, message, actor, ...entry } of batch.activity) {
    saveActivity(db, {
      id: deriveId("n", account, entry.id),
      account_id: account,
      type: entry.type,
      subtype: entry.subtype,
      conversation_id: conversation && conversationId(account, conversation),
      message_id: conversation && message && messageId(account, conversation, message),
      actor_id: actor && personId(account, actor),
      timestamp: entry.timestamp,
      is_read: entry.isRead,
    });
  }
}
