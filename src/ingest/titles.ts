import { type Conversation, listConversations, saveConversation, sendersIn } from "../store/conversations.ts";
import type { Archive } from "../store/database.ts";
import { findPerson, myIds } from "../store/people.ts";

const NAMES_SHOWN = 3;
const UNTITLED = {
  chat: "Untitled chat",
  group_chat: "Untitled group chat",
  channel: "Untitled channel",
  meeting: "Untitled meeting",
  unknown: "Untitled conversation",
};

function titleFromMembers(db: Archive, conversation: Conversation, me: string[]): string | null {
  const namesOf = (ids: string[]): string[] =>
    ids.filter((id) => !me.includes(id)).flatMap((id) => findPerson(db, id)?.display_name ?? []);
  const members = namesOf(conversation.participants);
  const names = (members.length > 0 ? members : namesOf(sendersIn(db, conversation.id))).sort();
  const more = names.length > NAMES_SHOWN ? ` +${names.length - NAMES_SHOWN}` : "";
  return names.length > 0 ? names.slice(0, NAMES_SHOWN).join(", ") + more : null;
}

/** Channels are named by team and channel, and chats with no topic after their other members. */
export function refreshTitles(db: Archive): void {
  const conversations = listConversations(db);
  const byId = new Map(conversations.map((conversation) => [conversation.id, conversation]));
  const me = myIds(db);
  for (const stored of conversations) {
    const isChannel = stored.type === "channel";
    const team = byId.get(stored.team_id ?? "");
    const teamName = team?.team_name ?? stored.team_name;
    const name =
      stored.topic ??
      stored.fallback_title ??
      (isChannel ? null : titleFromMembers(db, stored, me)) ??
      UNTITLED[stored.type];
    const updated: Conversation = {
      ...stored,
      title: isChannel && teamName ? `${teamName} > ${name}` : name,
      team_name: teamName,
      channel_name: isChannel ? stored.topic : null,
      group_id: stored.group_id ?? team?.group_id ?? null,
    };
    if (!Bun.deepEquals(stored, updated)) saveConversation(db, updated);
  }
}
