// Everything that the bridge assumes about Teams' page. None of it was seen live by us.
// `confirmed`: two independent public programs rely on it. `inferred`: one does, or it follows from such a hook.
import { TeamsError } from "../../errors.ts";

export interface Hook {
  selector: string;
  status: "confirmed" | "inferred";
  /** When the page has it. */
  where: string;
  /** The attribute that holds its value, and what stands before the value there. */
  attribute?: string;
  prefix?: string;
}

const tid = (...values: string[]): string => values.map((value) => `[data-tid="${value}"]`).join(", ");
const confirmed = (where: string, selector: string): Hook => ({ selector, status: "confirmed", where });
const inferred = (where: string, selector: string): Hook => ({ selector, status: "inferred", where });
const carrying = (attribute: string, prefix = ""): Pick<Hook, "selector" | "attribute" | "prefix"> => ({
  selector: prefix ? `[${attribute}^="${prefix}"]` : `[${attribute}]`,
  attribute,
  prefix,
});

export const HOOKS = {
  signedIn: confirmed("always", tid("me-control-avatar-trigger", "app-bar-wrapper")),
  chatButton: inferred("always", tid("86fcd49b-61a2-4701-b771-54728cd291fb", "app-bar-chat")),
  searchBox: confirmed("always", `${tid("AUTOSUGGEST_INPUT")}, #ms-searchux-input`),

  chatListItem: { status: "confirmed", where: "chat list", ...carrying("data-fui-tree-item-value") },
  moreChats: inferred("long chat list", '[data-fui-tree-item-value$="RecentChats-load-next-page"]'),

  title: confirmed("conversation", tid("chat-title", "channelTitle-text")),
  conversationId: { status: "inferred", where: "conversation", ...carrying("id", "chat-header-") },
  viewport: confirmed("conversation", tid("message-pane-list-viewport")),
  messageBody: { status: "confirmed", where: "conversation", ...carrying("id", "content-") },
  loader: inferred("loading history", '[data-testid="virtual-list-loader"]'),
  hiddenHistory: inferred("hidden history", tid("show-hidden-chat-history-btn")),
  inlineImage: inferred("pasted image", 'img[itemtype$="/AMSImage"]'),

  editor: confirmed("conversation", tid("ckeditor")),
  sendButton: confirmed("conversation", tid("sendMessageCommands-send", "newMessageCommands-send")),
  sendTarget: { status: "confirmed", where: "conversation", ...carrying("data-track-thread-id") },
  attachButton: confirmed("conversation", tid("newMessageCommands-FilePicker", "sendMessageCommands-FilePicker")),
  fileInput: inferred("attaching", 'input[type="file"]'),
  /** Confirmed for received files. That one outside the message list is waiting to be sent is our inference. */
  attachedFile: inferred("attaching", '[data-tid^="file-chiclet-"]'),
  uploadProgress: inferred("attaching", '[role="progressbar"]'),

  messagesTab: confirmed("search", tid("messages-tab")),
  searchCard: confirmed("search", tid("search-card")),
  searchHeader: confirmed("search", tid("message-app-card-header")),
  /** The prefix is confirmed. That the message's id follows it is not. */
  searchContent: { status: "inferred", where: "search", ...carrying("id", "serp-message-card-content-") },

  inCall: confirmed("meeting", `#hangup-button, ${tid("hangup-main-btn")}`),
  speakerTile: { ...confirmed("meeting", "[data-stream-type][data-tid]"), attribute: "data-tid" },
  voiceOutline: confirmed("meeting", tid("voice-level-stream-outline")),
  /** One of its two users saw it never appear in a live meeting. */
  speaking: confirmed("someone speaks", `${tid("voice-level-stream-outline")}.vdi-frame-occlusion`),
  caption: confirmed("captions", tid("closed-caption-text")),
  captionAuthor: confirmed("captions", tid("author")),
} satisfies Record<string, Hook>;

export type HookName = keyof typeof HOOKS;

/** Confirmed. One of Teams' hosts may redirect to another. */
const TEAMS_ORIGIN = /^https:\/\/teams\.(microsoft\.(com|us)|cloud\.microsoft)(\.mcas\.ms)?$/;

export function isTeamsOrigin(origin: string, site: string): boolean {
  return origin === new URL(site).origin || TEAMS_ORIGIN.test(origin);
}

/** Inferred. Only a domain or a tenant id is a realm; any other name is just the user's label. */
export function entryAddress(site: string, tenant: string): string {
  const url = new URL("/v2/", site);
  if (/\.|^[0-9a-f-]{36}$/.test(tenant)) url.searchParams.set("realm", tenant);
  return url.href;
}

/** Confirmed. */
export function draftAddress(site: string, recipients: string[], text: string): string {
  const escaped = (part: string): string => encodeURIComponent(part.toWellFormed());
  return `${new URL(site).origin}/l/chat/0/0?users=${recipients.map(escaped).join(",")}&message=${escaped(text)}`;
}

/** Inferred: SharePoint then sends the file instead of its viewer. */
export function downloadAddress(file: URL): string {
  const url = new URL(file);
  url.searchParams.set("download", "1");
  return url.href;
}

export class MissingHook extends TeamsError {
  constructor(readonly hook: HookName) {
    super(
      "unknown_layout",
      `Teams' page lacks the hook "${hook}" (${HOOKS[hook].selector}, ${HOOKS[hook].status}), so the command stopped.`,
      hook === "signedIn"
        ? "Teams may want you to sign in again: run `teams browser login`. If that fails too, report `teams browser check`."
        : "Teams may have changed its page. Run `teams browser check` and report its output.",
    );
  }
}
