export const EXIT_CODES = {
  failed: 1,
  not_found: 1,
  usage: 2,
  not_ready: 3,
  unknown_layout: 3,
  refused: 3,
  busy: 4,
} as const;

export type ErrorCode = keyof typeof EXIT_CODES;

/** A failure that the user can act on. Each front end translates it once. */
export class TeamsError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly fix: string,
  ) {
    super(message);
  }

  toJSON(): { code: ErrorCode; message: string; fix: string } {
    return { code: this.code, message: this.message, fix: this.fix };
  }
}

export function describeError(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The code that the file system or SQLite put on an error, such as ENOENT or SQLITE_BUSY. */
export function systemCode(error: unknown): string {
  return error instanceof Error && "code" in error ? String(error.code) : "";
}

const DAMAGE = /^SQLITE_(CORRUPT|NOTADB)/;

export const isDamage = (error: unknown): boolean => DAMAGE.test(systemCode(error));

const SYSTEM_FAILURES: [codes: RegExp, code: ErrorCode, cause: string, fix: string][] = [
  [
    /^SQLITE_(BUSY|LOCKED)/,
    "busy",
    "Another teams process is writing to the archive",
    "Try again when it has finished.",
  ],
  [/^(ENOSPC|EDQUOT|SQLITE_FULL)/, "failed", "The disk is full", "Free some space and run the command again."],
  [
    /^SQLITE_IOERR/,
    "failed",
    "The archive could not be read or written",
    "Check that the disk is connected and not full, then run the command again.",
  ],
  [DAMAGE, "failed", "The archive is damaged", "Run `teams doctor`, which names the newest backup to go back to."],
  [
    /^(EACCES|EPERM|EROFS|SQLITE_READONLY|SQLITE_CANTOPEN|SQLITE_PERM)/,
    "failed",
    "Access was denied",
    "Check the folder's permissions, or choose another data folder with --home.",
  ],
  [/^(ENOENT|ENOTDIR|EISDIR|EEXIST)/, "failed", "A path cannot be used", "Check the paths that you passed."],
];

export function toTeamsError(error: unknown): TeamsError {
  if (error instanceof TeamsError) return error;
  const known = SYSTEM_FAILURES.find(([codes]) => codes.test(systemCode(error)));
  if (known) return new TeamsError(known[1], `${known[2]} (${describeError(error)}).`, known[3]);
  return new TeamsError(
    "failed",
    `Unexpected error: ${describeError(error)}`,
    "Run it again with TEAMS_DEBUG=1, and report that output with the output of `teams doctor`.",
  );
}
