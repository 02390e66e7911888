// What a generated test asserts about overlapping, clipped and unreadable text.
import type { Flaw, Part } from '../record/sight.js';
import { block, type Assertion } from './spec-file.js';
import { locatorOf } from './spec-steps.js';

const AREAS = [
  '// The middle of each line of its own text, or else its box.',
  ...block(
    'const areasOf = (element: Element, isText: boolean) => {',
    [
      'if (!isText) return [element.getBoundingClientRect().toJSON()];',
      'const texts = [...element.childNodes].filter((node) => node.nodeType === 3 && node.nodeValue!.trim());',
      ...block(
        'return (texts.length > 0 ? texts : [element]).flatMap((node) => {',
        [
          'const range = document.createRange();',
          'range.selectNode(node);',
          'return [...range.getClientRects()].map(({ left, right, top, bottom, height }) => ({ left, right, top: top + height / 5, bottom: bottom - height / 5 }));',
        ],
        '});',
      ),
    ],
    '};',
  ),
];

const CONTRAST = [
  '// The strongest contrast that any pixel of the text has against what is behind it.',
  ...block(
    'const contrast = await page.evaluate(async (pictures) => {',
    [
      ...block(
        'const [one, other] = await Promise.all(pictures.map(async (base64) => {',
        [
          'const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (one) => one.charCodeAt(0))]));',
          `const pen = new OffscreenCanvas(image.width, image.height).getContext('2d')!;`,
          'pen.drawImage(image, 0, 0);',
          'const linear = [...pen.getImageData(0, 0, image.width, image.height).data].map((one) => (one / 255) ** 2.2);',
          'return linear.flatMap((red, at) => (at % 4 ? [] : 0.05 + 0.2126 * red + 0.7152 * linear[at + 1] + 0.0722 * linear[at + 2]));',
        ],
        '}));',
      ),
      'return one.reduce((most, light, at) => Math.max(most, light / other[at], other[at] / light), 1);',
    ],
    `}, [drawn.toString('base64'), without.toString('base64')]);`,
  ),
];

export function assertionOnFlaw(flaw: Flaw): Assertion {
  const { kind, subject, other, isSideways } = flaw;
  const it = locatorOf(subject.element);
  const areas = (name: string, { element, text }: Part): string =>
    `const ${name} = await ${locatorOf(element)}.evaluate(areasOf, ${text !== ''});`;
  if (kind === 'faint') {
    return {
      after: [
        ...(subject.text ? [] : [`await ${it}.evaluate((field: HTMLInputElement) => void (field.value ||= '888'));`]),
        `const drawn = await ${it}.screenshot({ animations: 'disabled' });`,
        `await ${it}.evaluate(({ style }) => void (style.cssText += '-webkit-text-fill-color: transparent; text-shadow: none'));`,
        `const without = await ${it}.screenshot({ animations: 'disabled' });`,
        ...CONTRAST,
        'expect(contrast).toBeGreaterThan(2);',
      ],
    };
  }
  const settle = `await page.screenshot({ animations: 'disabled' });`;
  if (kind === 'cut' || kind === 'spill') {
    const [from, to, size, axis] = isSideways ? ['left', 'right', 'Width', 'X'] : ['top', 'bottom', 'Height', 'Y'];
    const overflow = `overflow${axis}`;
    const frame = other
      ? [
          areas('[box]', { ...other, text: '' }),
          `const style = await ${locatorOf(other.element)}.evaluate((box) => getComputedStyle(box).${overflow} + getComputedStyle(box).textOverflow);`,
          `const isMeant = /auto|scroll|ellipsis${kind === 'cut' ? '|visible' : ''}/.test(style);`,
        ]
      : [
          `const box = await page.evaluate(() => ({ ${from}: -scroll${axis}, ${to}: inner${size} }));`,
          ...block(
            `const isMeant = await ${it}.evaluate((element) => {`,
            [
              'for (let outer: Element | null = element; outer; outer = outer.parentElement) {',
              `  const { ${overflow}, position } = getComputedStyle(outer);`,
              `  if (/auto|scroll/.test(${overflow}) && outer.scroll${size} > outer.client${size}) return true;`,
              `  if (position === 'fixed' || (outer.matches('html, body') && /hidden|clip/.test(${overflow}))) return false;`,
              '}',
              `return element.getBoundingClientRect().${from} + scroll${axis} >= 0;`,
            ],
            '});',
          ),
        ];
    return {
      setUp: AREAS,
      after: [
        settle,
        ...frame,
        areas('lines', subject),
        `const outside = lines.filter((line) => line.${from} < box.${from} - 2 || line.${to} > box.${to} + 2);`,
        `expect(isMeant ? [] : outside, 'What lies outside its box').toEqual([]);`,
      ],
    };
  }
  return {
    setUp: AREAS,
    after: [
      settle,
      `await ${it}.evaluate((element) => element.scrollIntoView({ block: 'center', behavior: 'instant' }));`,
      areas('lines', subject),
      ...(other ? [areas('others', other)] : ['const others = lines;']),
      ...block(
        'const collisions = lines.filter((one) => others.some((other) =>',
        [
          'one !== other &&',
          'Math.min(one.right, other.right) - Math.max(one.left, other.left) > 2 &&',
          'Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > 0,',
        ],
        '));',
      ),
      `expect(collisions, 'What lies in the same place').toEqual([]);`,
    ],
  };
}
