// The page's script and style sheet. The exe holds them bundled; from source they are bundled at start.
import { join } from "node:path";

export interface Assets {
  script: string;
  style: string;
}

async function bundledFiles(): Promise<{ path: string; text(): Promise<string> }[]> {
  if (Bun.isStandaloneExecutable) {
    const { default: page } = await import("./page/index.html");
    return (page.files ?? []).map(({ path }) => ({ path, text: () => Bun.file(path).text() }));
  }
  return (await Bun.build({ entrypoints: [join(import.meta.dirname, "page", "index.html")], minify: true })).outputs;
}

export async function loadAssets(): Promise<Assets> {
  const files = await bundledFiles();
  const read = (extension: string): Promise<string> => {
    const file = files.find(({ path }) => path.endsWith(extension));
    if (!file) throw new Error(`the page was built without its ${extension} file`);
    return file.text();
  };
  return { script: await read(".js"), style: await read(".css") };
}
