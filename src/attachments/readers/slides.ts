import { OfficePackage, partsOfKind } from "./office-package.ts";
import type { Section } from "./reader.ts";
import { prefixed, records, textOf } from "./xml.ts";

/** Slides are numbered as the presentation lists them; their file names keep the order in which they were made. */
export function* readSlides(bytes: Buffer): Generator<Section> {
  const file = new OfficePackage(bytes);
  const main = file.mainPart("ppt/presentation.xml");
  const parts = new Map(file.relationships(main).map(({ id, part }) => [id, part]));
  function* blocks(location: string, sources: string[]): Generator<Section> {
    for (const source of sources)
      for (const block of records(file.read(source), "p", "tr")) yield { location, text: textOf(block) };
  }

  let number = 0;
  for (const entry of records(file.read(main), "sldId")) {
    const id = prefixed(entry, "id");
    // The list of sections names the slides again, without a relationship.
    if (id === undefined) continue;
    const slide = parts.get(id) ?? "";
    const related = file.relationships(slide);
    yield* blocks(`slide ${++number}`, [slide, ...partsOfKind(related, "diagramData")]);
    yield* blocks(`slide ${number} notes`, partsOfKind(related, "notesSlide"));
  }
}
