import { type ArgsDef, defineCommand, renderUsage } from "citty";
import { type Field, fieldsOf } from "../operations/fields.ts";
import type { CatalogEntry, Operation } from "../operations/operation.ts";
import { flagName } from "../operations/run.ts";
import { VERSION } from "../version.ts";
import { GLOBAL_FIELDS } from "./arguments.ts";
import { CLI_GROUPS } from "./commands.ts";

function toArgument(field: Field, isPositional: boolean): ArgsDef[string] {
  const choices = field.choices ? `: ${field.choices.join(", ")}` : "";
  const fallback = field.fallback && String(field.fallback) ? ` (default ${field.fallback})` : "";
  const description = `${field.description}${choices}${field.repeatable && !isPositional ? " (repeatable)" : ""}${fallback}`;
  if (isPositional) return { type: "positional", description, required: field.required };
  if (field.type === "boolean") return { type: "boolean", description };
  return { type: "string", description, required: field.required, valueHint: field.type === "number" ? "n" : "value" };
}

export async function commandHelp({ name, summary }: CatalogEntry, operation: Operation): Promise<string> {
  const positionals = operation.positionals?.map((field) => field.replace("...", "")) ?? [];
  const args = Object.fromEntries(
    fieldsOf(operation.input).map((field) => [
      flagName(field.name).slice(2),
      toArgument(field, positionals.includes(field.name)),
    ]),
  );
  // citty colours its help even in a pipe, and pads every line.
  const usage = Bun.stripANSI(
    await renderUsage(defineCommand({ meta: { name: `teams ${name}`, description: summary }, args })),
  );
  const common = GLOBAL_FIELDS.slice(0, -2).map((field) => flagName(field.name));
  return [
    usage.replace(/ +$/gm, "").trim(),
    "",
    "EXAMPLES",
    "",
    ...operation.examples.map((example) => `  ${example}`),
    "",
    `Every command also takes ${common.join(", ")}; see \`teams --help\`.`,
  ].join("\n");
}

/** With `family`, only the commands that start with that word. */
export function generalHelp(family?: string): string {
  const line = (name: string, text: string): string => `  ${name.padEnd(24)}${text}`;
  const groups = Object.entries(CLI_GROUPS).flatMap(([heading, entries]) => {
    const shown = entries.filter(({ name }) => !family || name.startsWith(`${family} `));
    return shown.length > 0 ? ["", heading, ...shown.map(({ name, summary }) => line(name, summary))] : [];
  });
  return [
    `teams ${VERSION}: what was decided, owed, blocked and asked in your Microsoft Teams, with evidence.`,
    "",
    "Usage: teams COMMAND [flags]      `teams COMMAND --help` has its flags and examples.",
    ...groups,
    "",
    "Flags of every command",
    ...GLOBAL_FIELDS.map(({ name, type, description }) =>
      line(flagName(name) + (type === "boolean" ? "" : " VALUE"), description),
    ),
    "",
    "Examples",
    ...["teams demo", "teams doctor", "teams ingest", "teams search ABC-123", "teams digest --since 24h"].map(
      (example) => `  ${example}`,
    ),
  ].join("\n");
}
