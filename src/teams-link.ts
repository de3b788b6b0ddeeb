// Links into Teams, in the form that Microsoft documents. None has been opened in a real client, and the form for
// personal accounts and government clouds is unknown.

export interface LinkTarget {
  conversation: string;
  message: string | null;
  tenant: string | null;
  channel: { group: string | null; post: string | null } | null;
}

const CHAT_CONTEXT = `context=${encodeURIComponent('{"contextType":"chat"}')}`;

/** Null for a message that did not come from Teams. */
export function teamsLink({ conversation, message, tenant, channel }: LinkTarget): string | null {
  if (!message || !/^(19|48):/.test(conversation)) return null;
  const escaped = (text: string): string => encodeURIComponent(text.toWellFormed());
  const query = [
    tenant && `tenantId=${escaped(tenant)}`,
    channel?.group && `groupId=${escaped(channel.group)}`,
    channel ? `parentMessageId=${escaped(channel.post ?? message)}` : CHAT_CONTEXT,
  ];
  return `https://teams.microsoft.com/l/message/${escaped(conversation)}/${escaped(message)}?${query.filter(Boolean).join("&")}`;
}

export function parseTeamsLink(text: string): { conversation: string; message: string } | null {
  const [, conversation, message] =
    /^(?:https:\/\/[^/]+|msteams:)\/(?:.*\/)?l\/message\/([^/?]+)\/([^/?#&]+)/.exec(text.trim()) ?? [];
  try {
    return conversation && message
      ? { conversation: decodeURIComponent(conversation), message: decodeURIComponent(message) }
      : null;
  } catch {
    return null;
  }
}
