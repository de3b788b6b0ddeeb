import { type Fields, fields, objects, text, unpack } from "./fields.ts";
import { htmlToBody } from "./html.ts";

/** Where cards nest their parts. Buttons (`actions`) are left out: their words are not statements. */
const CONTAINERS = ["body", "items", "columns", "inlines", "facts", "sections", "rows", "cells"];
const MAX_PARTS = 5000;

/** The lines of text in a card, and the link of a Loop component, whose text is not in the message. */
export function readCard(card: Fields): { lines: string[]; url: string | null } {
  const content = fields(unpack(card.content));
  const lines: string[] = [];
  const pending: unknown[] = [content];
  for (let visited = 0; pending.length > 0 && visited < MAX_PARTS; visited++) {
    const next = pending.pop();
    if (typeof next === "string") lines.push(next);
    const part = fields(next);
    const [label, value] = [text(part.title) ?? text(part.name), text(part.value)];
    const words = label && value ? [`${label}: ${value}`] : [text(part.title), text(part.subtitle), text(part.text)];
    for (const line of words) if (line) lines.push(/<\/\w+>/.test(line) ? htmlToBody(line).text : line);
    const children = CONTAINERS.flatMap((name) => (Array.isArray(part[name]) ? part[name] : []));
    pending.push(...children.slice(0, MAX_PARTS).reverse());
  }
  return { lines, url: text(content.componentUrl) };
}

/** A `Media_Card` body carries its cards as base64 JSON. */
export function swiftCards(content: string): Fields[] {
  const encoded = /<Swift b64="([^"]*)"/.exec(content)?.[1];
  return encoded ? objects(fields(unpack(Buffer.from(encoded, "base64").toString())).attachments) : [];
}
