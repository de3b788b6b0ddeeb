// The only markup that is ever sent. It holds no chat text: the script builds the page from JSON.
import type { Session } from "./session.ts";

export const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><rect width="16" height="16" rx="4" fill="#0f6b62"/><path d="M4 5h8M4 8h8M4 11h4" stroke="#fff" stroke-width="1.5" stroke-linecap="round"/></svg>`;

export function pageDocument(token: string, session: Session): string {
  return `<!doctype html>
<html lang="${session.lang}" data-session="${Bun.escapeHTML(JSON.stringify(session))}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>teams</title>
<link rel="icon" href="/icon.svg?token=${token}">
<link rel="stylesheet" href="/page.css?token=${token}">
<script type="module" src="/page.js?token=${token}"></script>
<body><noscript>This page needs JavaScript. 此页面需要 JavaScript。</noscript></body>
</html>`;
}
