import { withChat } from "./workspace.ts";

/** A line of March 2026, whose 9th is a Monday, in a conversation of its own unless one is named. */
export const on = (day, sender, text, conversation = text, more = {}) => ({
  timestamp: `2026-03-${String(day).padStart(2, "0")}T10:00:00Z`,
  conversation,
  conversation_title: "Team",
  sender,
  text,
  is_me: sender === "Me",
  ...more,
});

/** These lines, seen at noon on Thursday 12 March. */
export async function onThursday(...lines) {
  const teams = await withChat(...lines);
  teams.env.TEAMS_NOW = "2026-03-12T12:00:00Z";
  return teams;
}

export const textsOf = ({ points }) => points.map(({ text }) => text);
