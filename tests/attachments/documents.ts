// Builds Office files of any content.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createZipArchiveSync, ZipEntry } from "node:zlib";

export const fixtureDocument = (name) => readFileSync(join(import.meta.dirname, "../../fixtures/documents", name));

export const zip = (parts) =>
  Buffer.concat([
    ...createZipArchiveSync(
      Object.entries(parts).map(([name, content]) => ZipEntry.createSync(name, Buffer.from(content))),
    ),
  ]);

export const escapeXml = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

const relationships = (list) =>
  `<Relationships>${list.map(([id, kind, target]) => `<Relationship Id="${id}" Type="http://schemas.example/${kind}" Target="${target}"/>`).join("")}</Relationships>`;

/** A paragraph of Word (`w`) or PowerPoint (`a`) with one run for each text. */
export const paragraph = (prefix, ...runs) =>
  `<${prefix}:p>${runs.map((text) => `<${prefix}:r><${prefix}:t xml:space="preserve">${escapeXml(text)}</${prefix}:t></${prefix}:r>`).join("")}</${prefix}:p>`;

export const docx = (body) => zip({ "word/document.xml": `<w:document><w:body>${body}</w:body></w:document>` });

/** The slides' files are numbered backwards, as after reordering. */
export function pptx(slides) {
  const part = (index) => `slides/slide${slides.length - index}.xml`;
  return zip({
    "ppt/presentation.xml": `<p:presentation>${slides.map((_, index) => `<p:sldId id="${index}" r:id="r${index}"/>`).join("")}<p14:sldId id="0"/></p:presentation>`,
    "ppt/_rels/presentation.xml.rels": relationships(slides.map((_, index) => [`r${index}`, "slide", part(index)])),
    ...Object.fromEntries(slides.map((body, index) => [`ppt/${part(index)}`, `<p:sld>${body}</p:sld>`])),
  });
}

export const xlsx = (rows, { strings = [], styles = "", properties = "" } = {}) =>
  zip({
    "xl/workbook.xml": `<workbook><workbookPr ${properties}/><sheets><sheet name="Data" r:id="r1"/></sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": relationships([
      ["r1", "worksheet", "/xl/sheet.xml"],
      ["r2", "sharedStrings", "strings.xml"],
      ["r3", "styles", "styles.xml"],
    ]),
    "xl/sheet.xml": `<worksheet><sheetData>${rows}</sheetData></worksheet>`,
    "xl/strings.xml": `<sst>${strings.map((xml) => `<si>${xml}</si>`).join("")}</sst>`,
    "xl/styles.xml": `<styleSheet>${styles}</styleSheet>`,
  });
