// Small documents, each valid in its format.
import { crc32 } from 'node:zlib';

export const SENTENCE = 'Maple went down to the harbour.';
export const TABLE = [
  ['name', 'count'],
  ['Maple', '3'],
  ['Harbor', '5'],
];

const SCHEMAS = 'http://schemas.openxmlformats.org';
const OFFICE = 'application/vnd.openxmlformats-officedocument';
const RELATIONSHIPS = `${SCHEMAS}/officeDocument/2006/relationships`;

export function pdf(): string {
  const drawing = `BT /F1 12 Tf 20 50 Td (${SENTENCE}) Tj ET`;
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    '<</Type/Pages/Kids[3 0 R]/Count 1>>',
    '<</Type/Page/Parent 2 0 R/MediaBox[0 0 240 120]/Contents 4 0 R/Resources<</Font<</F1 5 0 R>>>>>>',
    `<</Length ${drawing.length}>>\nstream\n${drawing}\nendstream`,
    '<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>',
  ];
  let body = '%PDF-1.4\n';
  let index = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [at, object] of objects.entries()) {
    index += `${String(body.length).padStart(10, '0')} 00000 n \n`;
    body += `${at + 1} 0 obj\n${object}\nendobj\n`;
  }
  return `${body}${index}trailer\n<</Size ${objects.length + 1}/Root 1 0 R>>\nstartxref\n${body.length}\n%%EOF\n`;
}

export function docx(): Buffer {
  const body = `<w:body><w:p><w:r><w:t>${SENTENCE}</w:t></w:r></w:p></w:body>`;
  return zip({
    '[Content_Types].xml': contentTypes({ 'word/document.xml': 'wordprocessingml.document.main' }),
    '_rels/.rels': relationship('officeDocument', 'word/document.xml'),
    'word/document.xml': `<w:document xmlns:w="${SCHEMAS}/wordprocessingml/2006/main">${body}</w:document>`,
  });
}

export function xlsx(): Buffer {
  const space = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
  const rows = TABLE.map((texts, row) => {
    const cells = texts.map((text, at) => `<c r="${'AB'[at]}${row + 1}" t="inlineStr"><is><t>${text}</t></is></c>`);
    return `<row r="${row + 1}">${cells.join('')}</row>`;
  });
  return zip({
    '[Content_Types].xml': contentTypes({
      'xl/workbook.xml': 'spreadsheetml.sheet.main',
      'xl/worksheets/sheet1.xml': 'spreadsheetml.worksheet',
    }),
    '_rels/.rels': relationship('officeDocument', 'xl/workbook.xml'),
    'xl/_rels/workbook.xml.rels': relationship('worksheet', 'worksheets/sheet1.xml'),
    'xl/workbook.xml': `<workbook ${space} xmlns:r="${RELATIONSHIPS}"><sheets><sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets></workbook>`,
    'xl/worksheets/sheet1.xml': `<worksheet ${space}><sheetData>${rows.join('')}</sheetData></worksheet>`,
  });
}

/** Its files are stored as they are, and dated 1 January 1980. */
export function zip(files: Record<string, string>): Buffer {
  const parts: Buffer[] = [];
  const directory: Buffer[] = [];
  const lengthOf = (some: Buffer[]): number => Buffer.concat(some).length;
  for (const [path, text] of Object.entries(files)) {
    const [name, data] = [Buffer.from(path), Buffer.from(text)];
    const about = [shorts(20, 0, 0, 0, 0x21), longs(crc32(data), data.length, data.length), shorts(name.length, 0)];
    directory.push(longs(0x02014b50), shorts(20), ...about, shorts(0, 0, 0), longs(0, lengthOf(parts)), name);
    parts.push(longs(0x04034b50), ...about, name, data);
  }
  const count = Object.keys(files).length;
  const end = [longs(0x06054b50), shorts(0, 0, count, count), longs(lengthOf(directory), lengthOf(parts)), shorts(0)];
  return Buffer.concat([...parts, ...directory, ...end]);
}

function shorts(...values: number[]): Buffer {
  return Buffer.from(values.flatMap((value) => [value & 0xff, value >>> 8]));
}

function longs(...values: number[]): Buffer {
  return shorts(...values.flatMap((value) => [value & 0xffff, value >>> 16]));
}

function contentTypes(parts: Record<string, string>): string {
  const own = Object.entries(parts).map(
    ([path, type]) => `<Override PartName="/${path}" ContentType="${OFFICE}.${type}+xml"/>`,
  );
  const links = '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>';
  return `<Types xmlns="${SCHEMAS}/package/2006/content-types">${links}${own.join('')}</Types>`;
}

function relationship(type: string, target: string): string {
  const link = `<Relationship Id="rId1" Type="${RELATIONSHIPS}/${type}" Target="${target}"/>`;
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${link}</Relationships>`;
}
