import type { Language } from "../../model.ts";
import type { Session } from "../session.ts";

export const session: Session = JSON.parse(document.documentElement.dataset.session ?? "{}");

/** A policy can forbid storage, and the page must work without it. */
function stored(name: string): string | null {
  try {
    return localStorage.getItem(name);
  } catch {
    return null;
  }
}

function store(name: string, value: string): void {
  try {
    localStorage.setItem(name, value);
  } catch {
    // The choice then lasts as long as the page.
  }
}

const chosen = new URLSearchParams(location.search).get("lang") ?? stored("lang") ?? session.lang;
export const lang: Language = chosen === "zh" ? "zh" : "en";
export const locale = lang === "zh" ? "zh-CN" : "en-GB";

export function switchLanguage(): void {
  const query = new URLSearchParams(location.search);
  const other = lang === "zh" ? "en" : "zh";
  store("lang", other);
  query.set("lang", other);
  location.search = query.toString();
}

export const THEMES = ["auto", "light", "dark"] as const;
export type Theme = (typeof THEMES)[number];

export const storedTheme = (): Theme => THEMES.find((theme) => theme === stored("theme")) ?? "auto";

export function applyTheme(theme: Theme): void {
  document.documentElement.dataset.theme = theme;
  store("theme", theme);
}
