export const POOL = {
  title: "Connection pool runs dry",
  problem: "Requests to the orders API time out under load",
  solution: "Raise pool_size to 50 and close idle transactions in pgbouncer",
};

export const flags = (fields) =>
  Object.entries(fields).flatMap(([name, value]) => [value].flat().map((one) => `--${name}=${one}`));

export const save = async (teams, fields = POOL) => (await teams.json("memory", "save", ...flags(fields))).entry;

export async function publish(teams, fields = POOL) {
  const { id } = await save(teams, fields);
  return (await teams.json("memory", "publish", id, "--yes")).entry;
}

export const show = async (teams, id, ...args) => (await teams.json("memory", "show", id, ...args)).entry;

export const entries = async (teams, ...args) => (await teams.json("memory", "list", ...args)).entries;

export const recalled = async (teams, ...args) =>
  (await teams.json("memory", "recall", ...args)).entries.map(({ title }) => title);

export const messageId = async (teams, words) => (await teams.json("search", words)).messages[0].id;
