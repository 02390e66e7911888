// An app's page source, as plain elements.
import { parseXml, XmlElement } from '@rgrove/parse-xml';
import { messageOf, UserError } from '../../../config/errors.js';
import { cut, oneLine } from '../../../config/text.js';
import { say } from '../../../language/say.js';
import type { Text } from '../../../language/text.js';

export const MOST_CHARACTERS = 10_000_000;
export const MOST_ELEMENTS = 10_000;
export const MOST_LEVELS = 500;

export interface SourceElement {
  tag: string;
  attributes: Record<string, string | undefined>;
  /** Between its tags. Neither phone's driver writes any. */
  content: string;
  children: SourceElement[];
}

export function parseSource(xml: string): SourceElement {
  if (xml.length > MOST_CHARACTERS) throw tooLarge(say.devices.characters(MOST_CHARACTERS));
  let count = 0;
  const convert = ({ name, attributes, children }: XmlElement, level: number): SourceElement => {
    if (++count > MOST_ELEMENTS) throw tooLarge(say.devices.elements(MOST_ELEMENTS));
    if (level > MOST_LEVELS) throw tooLarge(say.devices.levels(MOST_LEVELS));
    const texts = children.map((child) => (child instanceof XmlElement || !('text' in child) ? '' : child.text));
    return {
      tag: name,
      attributes,
      content: texts.join('').trim(),
      children: children.flatMap((child) => (child instanceof XmlElement ? convert(child, level + 1) : [])),
    };
  };
  return convert(rootOf(xml), 1);
}

/** The root and all within it, in the order of the source. */
export function elementsIn(root: SourceElement, elements: SourceElement[] = []): SourceElement[] {
  elements.push(root);
  for (const child of root.children) elementsIn(child, elements);
  return elements;
}

function rootOf(xml: string): XmlElement {
  try {
    return parseXml(withLegalCharacters(xml.trim())).root as XmlElement;
  } catch (error) {
    if (error instanceof RangeError) throw tooLarge(say.devices.levels(MOST_LEVELS));
    // The parser's further lines quote the source, which may hold what was typed.
    const [reason = ''] = messageOf(error).split('\n');
    throw new UserError(say.devices.sourceNotXml(cut(oneLine(reason), 120)), say.devices.checkDriver);
  }
}

/** Some versions of Android write an emoji as two references, one for each surrogate. XML allows neither. */
function withLegalCharacters(xml: string): string {
  return xml
    .replace(/&#(5[5-7]\d{3});/g, (_, code: string) => String.fromCharCode(Number(code)))
    .replace(/&#(?:[0-8]|1[124-9]|2\d|3[01]);|(?![\t\n\r])[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, '');
}

function tooLarge(limit: Text): UserError {
  return new UserError(say.devices.sourceTooLarge(limit), say.devices.showLess);
}
