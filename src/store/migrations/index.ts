import archive from "./001-archive.sql" with { type: "text" };
import ledger from "./002-ledger.sql" with { type: "text" };
import forgetting from "./003-forgetting.sql" with { type: "text" };
import models from "./004-models.sql" with { type: "text" };
import attachments from "./005-attachments.sql" with { type: "text" };
import reports from "./006-reports.sql" with { type: "text" };
import search from "./007-search.sql" with { type: "text" };
import memory from "./008-memory.sql" with { type: "text" };
import knowledge from "./009-knowledge.sql" with { type: "text" };
import syncAbsence from "./010-sync-absence.sql" with { type: "text" };

/** An archive's `user_version` is the number of these that it has had. A released one is never edited. */
export const MIGRATIONS: readonly string[] = [
  archive,
  ledger,
  forgetting,
  models,
  attachments,
  reports,
  search,
  memory,
  knowledge,
  syncAbsence,
];
