// What may go into a file that other people and agents will read.
import { z } from "zod";
import { readScan, type Scan } from "../../knowledge/scan.ts";
import { type Conversation, listConversations, sendersIn } from "../../store/conversations.ts";
import { type Archive, hideConversations, withEverythingVisible } from "../../store/database.ts";
import { barredConversations } from "../barred.ts";
import type { Context } from "../context.ts";

export const includePrivateField = z.boolean().optional().describe("Also use 1:1 chats");

/** A conversation of unknown type may be a 1:1 chat unless more than two people are in it. */
function isPrivate(db: Archive, { id, type, participants }: Conversation): boolean {
  return type === "chat" || (type === "unknown" && participants.length <= 2 && sendersIn(db, id).length <= 2);
}

export interface LeftOut {
  private: number;
  barred: number;
}

/** While `work` runs, barred conversations are hidden, and so are 1:1 chats unless they were asked for. */
export function withShareable<T>(
  context: Context,
  includePrivate: boolean,
  work: (leftOut: LeftOut) => Promise<T>,
): Promise<T> {
  const db = context.archive;
  return withEverythingVisible(db, () => {
    const barred = barredConversations(context);
    const chats = includePrivate
      ? []
      : listConversations(db).filter((chat) => !barred.includes(chat.id) && isPrivate(db, chat));
    hideConversations(db, [...barred, ...chats.map(({ id }) => id)]);
    return work({ private: chats.length, barred: barred.length });
  });
}

export function scanOf({ archive, settings }: Context): Promise<Scan> {
  return readScan(archive, { projects: settings.get("kb.projects"), tools: settings.get("kb.tools") });
}
