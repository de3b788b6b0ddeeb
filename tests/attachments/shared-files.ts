import { join } from "node:path";
import { Workspace } from "../support/workspace.ts";

export const LIBRARY = "https://contoso.sharepoint.com/sites/Atlas/Shared Documents";
export const MY_DRIVE = "https://contoso-my.sharepoint.com/personal/me_contoso_com/Documents";

/** A machine on which `library/` mirrors LIBRARY and `onedrive/` is the user's OneDrive. Each file is shared once. */
export async function withShared(...files) {
  const teams = new Workspace();
  teams.env.OneDriveCommercial = join(teams.folder, "onedrive");
  await teams.json("config", "set", "attachments.roots", `${LIBRARY} => ${join(teams.folder, "library")}`);
  await teams.chat(
    ...files.map(({ sender = "Alice", ...file }) => ({ sender, text: "Here it is", attachments: [file] })),
  );
  return teams;
}

export const inLibrary = (name) => ({ name, url: `${LIBRARY}/General/${name}` });

/** The attachments after an index run, in the order in which they were shared. */
export async function indexed(teams) {
  await teams.json("attachments", "index");
  return (await teams.json("attachments")).attachments.reverse();
}
