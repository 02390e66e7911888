// An app's page source, as plain elements.
import { parseXml, XmlElement } from '@rgrove/parse-xml';
import { messageOf, UserError } from '../../../config/errors.js';
import { cut, oneLine } from '../../../config/text.js';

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
  if (xml.length > MOST_CHARACTERS) throw tooLarge(`${MOST_CHARACTERS} characters`);
  let count = 0;
  const convert = ({ name, attributes, children }: XmlElement, level: number): SourceElement => {
    if (++count > MOST_ELEMENTS) throw tooLarge(`${MOST_ELEMENTS} elements`);
    if (level > MOST_LEVELS) throw tooLarge(`${MOST_LEVELS} levels`);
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
    if (error instanceof RangeError) throw tooLarge(`${MOST_LEVELS} levels`);
    // The parser's further lines quote the source, which may hold what was typed.
    const [reason = ''] = messageOf(error).split('\n');
    throw new UserError(
      {
        en: `The app's page source is no XML: ${cut(oneLine(reason), 120)}.`,
        ko: `앱의 페이지 소스가 XML이 아닙니다: ${cut(oneLine(reason), 120)}`,
      },
      {
        en: 'Check that the capabilities name a native app, and a driver such as UiAutomator2 or XCUITest.',
        ko: 'capabilities에 네이티브 앱과 UiAutomator2나 XCUITest 같은 드라이버가 지정되어 있는지 확인하세요.',
      },
    );
  }
}

/** Some versions of Android write an emoji as two references, one for each surrogate. XML allows neither. */
function withLegalCharacters(xml: string): string {
  return xml
    .replace(/&#(5[5-7]\d{3});/g, (_, code: string) => String.fromCharCode(Number(code)))
    .replace(/&#(?:[0-8]|1[124-9]|2\d|3[01]);|(?![\t\n\r])[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, '');
}

function tooLarge(limit: string): UserError {
  return new UserError(
    { en: `The app's page source has more than ${limit}.`, ko: `앱의 페이지 소스가 한도(${limit})를 넘습니다.` },
    {
      en: 'Show less on this screen, or lower "appium:settings[snapshotMaxDepth]" in the capabilities.',
      ko: '이 화면에 보이는 것을 줄이거나 capabilities의 "appium:settings[snapshotMaxDepth]" 값을 낮추세요.',
    },
  );
}
