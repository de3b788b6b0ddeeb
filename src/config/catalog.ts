import { ARCHIVE_SETTINGS } from "./archive.ts";
import { ATTACHMENT_SETTINGS } from "./attachments.ts";
import { BROWSER_SETTINGS } from "./browser.ts";
import { DIGEST_SETTINGS } from "./digest.ts";
import { GENERAL_SETTINGS } from "./general.ts";
import { KNOWLEDGE_SETTINGS } from "./knowledge.ts";
import { LEDGER_SETTINGS } from "./ledger.ts";
import { MEMORY_SETTINGS } from "./memory.ts";
import { PRIVACY_SETTINGS } from "./privacy.ts";
import { SCHEDULE_SETTINGS } from "./schedule.ts";

export const SETTINGS = {
  ...GENERAL_SETTINGS,
  ...ARCHIVE_SETTINGS,
  ...DIGEST_SETTINGS,
  ...LEDGER_SETTINGS,
  ...PRIVACY_SETTINGS,
  ...SCHEDULE_SETTINGS,
  ...ATTACHMENT_SETTINGS,
  ...BROWSER_SETTINGS,
  ...MEMORY_SETTINGS,
  ...KNOWLEDGE_SETTINGS,
};

export type SettingKey = keyof typeof SETTINGS;
export type SettingValue<K extends SettingKey> = (typeof SETTINGS)[K]["fallback"];

export const isSettingKey = (key: string): key is SettingKey => Object.hasOwn(SETTINGS, key);
