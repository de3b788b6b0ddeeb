import { conversationsMatching } from "../store/conversations.ts";
import { hideConversations } from "../store/database.ts";
import type { Context } from "./context.ts";

export function barredConversations({ archive, settings }: Context): string[] {
  return conversationsMatching(archive, settings.get("privacy.barred"));
}

/** From here on, no read through this context sees a conversation that is barred from models. */
export function hideBarred(context: Context): void {
  hideConversations(context.archive, barredConversations(context));
}
