// The readers of page sources, on the shapes that the common toolkits give. The screens are model-written.
import { DOMParser } from '@xmldom/xmldom';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import xpath from 'xpath';
import { Inspector } from '../../scenarios/inspector/inspector.js';
import { locatorsOf } from '../../scenarios/tree/native/locator.js';
import { scrollArea } from '../../scenarios/tree/native/scrolling.js';
import { elementsIn, MOST_CHARACTERS, MOST_ELEMENTS } from '../../scenarios/tree/native/source.js';
import { readPageSource } from '../../scenarios/tree/native/tree.js';
import { holds } from '../../scenarios/tree/node.js';
import { toXml, type Drawn } from './stand-in/xml.js';

type Rect = number[];
const FULL = [0, 0, 400, 800];
const row = (y: number, x = 0, width = 400 - x): Rect => [x, y, width, 40];

function view(name: string, [x, y, width, height]: Rect, given = {}, ...children: Drawn[]): Drawn {
  const tag = name.includes('.') ? name : `android.${/^View/.test(name) ? 'view' : 'widget'}.${name}`;
  const bounds = `[${x},${y}][${x + width},${y + height}]`;
  return { tag, attributes: { class: tag, clickable: false, ...given, bounds }, children };
}

function element(type: string, [x, y, width, height]: Rect, given: any = {}, ...children: Drawn[]): Drawn {
  return { tag: `XCUIElementType${type}`, attributes: { name: given.label, ...given, x, y, width, height }, children };
}

const windows = (...children: Drawn[]) =>
  toXml({ tag: 'hierarchy', attributes: { width: 400, height: 800 }, children });
const android = (...views: Drawn[]) => windows(view('FrameLayout', FULL, {}, ...views));
const ios = (...all: Drawn[]) =>
  toXml(element('Application', FULL, { label: 'App' }, element('Window', FULL, {}, ...all)));
const words = (text: string, rect: Rect, more = {}) => view('TextView', rect, { text, ...more });
const label = (text: string, rect: Rect, more = {}) =>
  element('StaticText', rect, { label: text, value: text, ...more });
const TAP = { clickable: true };
const HIDDEN = { visible: false };

function screenOf(xml: string) {
  const tree = readPageSource(xml);
  const inspector = new Inspector(tree);
  const find = (name: string, kind: any = 'button', area?: string) => {
    const found: any = inspector.locate({ name, kind, area, hasActed: true });
    const { role, box } = tree.byRef(found.ref) ?? {};
    return { ...found, role, ...box };
  };
  const read = (text: string) => inspector.read({ text, affirmed: true }).state;
  return { tree, inspector, find, read };
}

describe('Android', () => {
  test('views: ids, a hint in an empty field, a password, a title and a toast', () => {
    const { find, read, inspector } = screenOf(
      windows(
        view('FrameLayout', FULL, {},
          view('ViewGroup', row(20), { 'resource-id': 'a.b:id/toolbar' }, words('Sign in', row(20))),
          view('EditText', row(100), { text: 'Email', hint: 'Email', 'showing-hint': true, 'resource-id': 'a.b:id/mail' }),
          view('EditText', row(160), { text: '•••', hint: 'Password', 'showing-hint': false, password: true }),
          view('com.google.android.material.button.MaterialButton', row(220), { text: 'GO', ...TAP }),
        ),
        { tag: 'android.widget.Toast', attributes: { text: 'Welcome' }, children: [] },
      ),
    ); // prettier-ignore
    for (const name of ['mail', 'a.b:id/mail', 'Email'])
      expect(find(name, 'value')).toMatchObject({ y: 100, value: '' });
    expect(find('Password', 'value')).toMatchObject({ isSecret: true });
    expect(find('Go')).toMatchObject({ state: 'ready', role: 'button' });
    expect(['Welcome', 'Email'].map(read)).toEqual(['shown', 'absent']);
    expect(inspector.screen()).toMatchObject({ heading: 'Sign in', isPartial: false });
  });

  test('a preference: the title names the switch, and not the summary that is nearer', () => {
    const texts = view(
      'RelativeLayout',
      [0, 100, 300, 60],
      {},
      words('Wi-Fi', [0, 100, 80, 30]),
      words('On at home', [0, 130, 290, 30]),
    );
    const frame = view(
      'LinearLayout',
      [320, 100, 80, 60],
      {},
      view('Switch', row(110, 330), { text: 'ON', checkable: true, checked: true }),
    );
    const { find } = screenOf(android(view('LinearLayout', [0, 100, 400, 60], TAP, texts, frame)));
    expect(find('Wi-Fi', 'toggle')).toMatchObject({ state: 'ready', role: 'switch', isChecked: true });
    expect(find('Wi-Fi').state).toBe('ready');
  });

  test("Compose: a button's marker, a label inside its field, and an icon that is no text", () => {
    const { find, read, inspector } = screenOf(
      android(
        view('EditText', row(100), TAP, words('Name', row(100, 10, 100))),
        view('View', row(200), { ...TAP, enabled: false }, words('Save', row(200, 150, 100)), view('Button', row(200))),
        view('View', row(300), TAP, view('View', row(300), { 'content-desc': 'Done' }), view('Button', row(300))),
      ),
    );
    expect([find('Name', 'field'), find('Save'), find('Done')].map(({ state }) => state)).toEqual([
      'ready',
      'disabled',
      'ready',
    ]);
    expect(inspector.candidates('button').candidates.map(({ name }) => name)).toEqual(['Save', 'Done']);
    expect(read('Done')).toBe('absent');
  });

  test('a label is the first part of its line, and a bar that collapses has its title as a description', () => {
    const bar = view('FrameLayout', row(0), { 'resource-id': 'a.b:id/collapsing_toolbar', 'content-desc': 'Join' });
    const parts = [words('Email', [0, 100, 80, 20]), words('(required)', [90, 100, 60, 20])];
    const { find, inspector } = screenOf(android(bar, ...parts, view('EditText', row(125), TAP)));
    expect([find('Email', 'field').state, inspector.screen().heading]).toEqual(['ready', 'Join']);
  });

  test('a row goes by its title, which takes the tap if the row holds a button', () => {
    const texts = (y: number, title: string) => [words(title, [0, y, 100, 20]), words('2 left', [0, y + 20, 100, 20])];
    const remove = view('Button', row(200, 150, 100), { text: 'Remove', ...TAP });
    const milk = view('LinearLayout', row(100), TAP, ...texts(100, 'Milk'));
    const bread = view('LinearLayout', row(200), { ...TAP, 'resource-id': 'bread' }, ...texts(200, 'Bread'), remove);
    const { find, inspector } = screenOf(android(view('ListView', FULL, {}, milk, bread)));
    expect(inspector.candidates('button').candidates[0].name).toBe('Milk');
    expect(find('Milk 2 left')).toMatchObject({ state: 'ready', width: 400 });
    for (const name of ['Bread', 'bread']) expect(find(name)).toMatchObject({ state: 'ready', y: 200, width: 100 });
  });

  test('Flutter: descriptions are the text, and a control goes by its first line', () => {
    const { find, read } = screenOf(
      android(
        view('View', row(100), { 'content-desc': '3 items' }),
        view('View', row(200), { 'content-desc': 'Cart\nTab 2 of 3', ...TAP }),
      ),
    );
    expect(read('3 items')).toBe('shown');
    expect(find('Cart')).toMatchObject({ state: 'ready', y: 200 });
  });

  test('a list under the toolbar does not cover it, and the drawing order says what lies on top', () => {
    const bar = view('ViewGroup', row(0), {}, view('ImageButton', row(0, 0, 40), { 'content-desc': 'Menu', ...TAP }));
    const list = view('ListView', FULL, { scrollable: true }, words('Milk', row(0), TAP));
    expect(screenOf(android(bar, list)).find('Menu').state).toBe('ready');
    const stateAt = (order: number) =>
      screenOf(
        android(
          view('FrameLayout', FULL, { ...TAP, 'drawing-order': order }, words('Sale', row(400))),
          view('Button', row(100), { text: 'Save', ...TAP, 'drawing-order': 2 }),
        ),
      ).find('Save').state;
    expect([1, 3].map(stateAt)).toEqual(['ready', 'covered']);
  });

  test('a screen that another has replaced is gone, and is no popup', () => {
    const next = view('FrameLayout', FULL, TAP, view('Toolbar', row(0), {}, words('Details', row(0))));
    const { find, read } = screenOf(
      android(words('Results', row(100)), view('Button', row(200), { text: 'Save', ...TAP }), next),
    );
    expect([find('Save').state, read('Results'), read('Details')]).toEqual(['none', 'absent', 'shown']);
  });

  test('a dialog is all that can be read, but a window that makes room for the keyboard is none', () => {
    const isPartial = (rect: Rect) =>
      readPageSource(windows(view('FrameLayout', rect, {}, words('Hi', rect)))).isPartial;
    expect([[30, 300, 340, 200], [0, 500, 400, 300], [0, 0, 400, 450]].map(isPartial)).toEqual([true, true, false]); // prettier-ignore
  });

  test('with all windows in the source, the keyboard covers, and its keys are no buttons', () => {
    const keys = view(
      'FrameLayout',
      FULL,
      { package: 'com.google.android.inputmethod.latin' },
      view('View', [0, 500, 400, 300], { 'content-desc': 'Send', ...TAP }),
    );
    const { find, inspector } = screenOf(
      windows(keys, view('FrameLayout', FULL, {}, view('Button', row(700), { text: 'Send', ...TAP }))),
    );
    const { state, cover, target } = find('Send');
    expect([state, inspector.popupOver(cover, target)?.isKeyboard]).toEqual(['covered', true]);
  });

  test('an emoji that is written as two surrogates is read', () => {
    const xml = android(words('Hi EMOJI', row(0))).replace('EMOJI', '&#55357;&#56842;&#0;');
    expect(screenOf(xml).inspector.lines()).toEqual(['Hi 😊']);
  });
});

describe('iOS', () => {
  test('UIKit: an identifier, a placeholder, tabs and segments', () => {
    const { find, read, inspector } = screenOf(
      ios(
        element('NavigationBar', row(40), { name: 'Shop' }, label('Shop', row(40))),
        element('TextField', row(100), { name: 'mail', value: 'Email', placeholderValue: 'Email' }),
        element('SegmentedControl', row(200), {}, element('Button', row(200), { label: 'Large', value: 1 })),
        element('TabBar', row(760), {}, element('Button', row(760), { label: 'Cart' })),
      ),
    );
    for (const name of ['mail', 'Email']) expect(find(name, 'value')).toMatchObject({ y: 100, value: '' });
    expect(find('Large', 'toggle')).toMatchObject({ role: 'radio', isChecked: true });
    expect([find('Cart').role, read('Email'), read('App'), inspector.screen().heading]).toEqual([
      'tab',
      'absent',
      'absent',
      'Shop',
    ]);
  });

  test("SwiftUI: a toggle's own switch takes the tap, and a labelled figure is read whole", () => {
    const { find, read } = screenOf(
      ios(
        element(
          'Switch',
          row(100),
          { label: 'Wi-Fi', value: 0 },
          label('Wi-Fi', row(100, 0, 80)),
          element('Switch', row(100, 340), { value: 0 }),
        ),
        element('StaticText', row(200), { label: 'Total', value: '$3' }),
      ),
    );
    expect(find('Wi-Fi', 'toggle')).toMatchObject({ state: 'ready', x: 340, isChecked: false });
    expect(read('Total $3')).toBe('shown');
  });

  test("React Native: a container's label is not its own, and a checkbox says so in its value", () => {
    const save = element('Other', row(100), { label: 'Save', accessible: true });
    const terms = element('Other', row(200), { label: 'Terms', value: 'checkbox, unchecked', accessible: true });
    const { find, inspector } = screenOf(
      ios(element('Other', FULL, { label: 'Save Terms', accessible: false }, save, terms)),
    );
    expect(find('Save')).toMatchObject({ state: 'ready', y: 100 });
    expect(find('Terms', 'toggle')).toMatchObject({ state: 'ready', isChecked: false });
    expect(inspector.lines()).toEqual(['Save', 'Terms']);
  });

  test('what is off the screen, under a bar, or hidden beneath an empty view has no place', () => {
    const { read } = screenOf(
      ios(
        element('NavigationBar', [0, 0, 400, 90]),
        element(
          'Table',
          FULL,
          {},
          label('Under', row(20)),
          label('Shown', row(200)),
          label('Hidden', row(300), HIDDEN),
          label('Far', row(900), HIDDEN),
        ),
        element('Other', FULL),
        element('TabBar', row(760), {}, element('Button', row(760), { label: 'Cart' })),
      ),
    );
    expect(['Under', 'Shown', 'Hidden', 'Far'].map(read)).toEqual(['absent', 'shown', 'absent', 'absent']);
  });

  test('a panel beside its scrim is the popup, and what the scrim only dims can be read', () => {
    const screen = element(
      'Other',
      FULL,
      HIDDEN,
      label('Dimmed', row(100), HIDDEN),
      label('Behind', row(600), HIDDEN),
      element('Button', row(200), { label: 'Save', ...HIDDEN }),
    );
    const panel = element(
      'Other',
      [0, 550, 400, 250],
      {},
      label('Sale', row(560)),
      element('Button', row(700), { label: 'Close' }),
    );
    const { find, read, inspector } = screenOf(ios(screen, element('Other', FULL), panel));
    const { cover, target } = find('Save');
    expect(inspector.popupOver(cover, target)).toMatchObject({
      prose: 'Sale',
      controls: [{ text: 'Close' }],
      isDialog: true,
    });
    expect(['Dimmed', 'Behind'].map(read)).toEqual(['shown', 'covered']);
  });

  test('a scroll goes to the largest view that scrolls that way', () => {
    const strip = element(
      'CollectionView',
      [0, 100, 400, 100],
      {},
      element('Cell', [0, 100, 200, 100]),
      element('Cell', [200, 100, 200, 100]),
    );
    const { root } = readPageSource(
      ios(element('ScrollView', FULL, {}, strip), element('Keyboard', [0, 500, 400, 250])),
    );
    expect(scrollArea(root, 'right')).toEqual({ x: 0, y: 100, width: 400, height: 100 });
    expect(scrollArea(root, 'down')).toEqual({ x: 0, y: 0, width: 400, height: 500 });
  });
});

test('any other XML is read by the usual words', () => {
  const { find, read } = screenOf(
    '\uFEFF<app><MockInputField id="name" label="Name"/><MockButton>Save</MockButton><p visible="false"><b>Gone</b></p></app>',
  );
  expect([find('Name', 'field').state, find('Save').role, read('Gone')]).toEqual(['ready', 'button', 'absent']);
});

test.each([
  ['characters', ' '.repeat(MOST_CHARACTERS + 1)],
  ['elements', `<a>${'<b/>'.repeat(MOST_ELEMENTS)}</a>`],
  ['levels', '<a>'.repeat(501) + '</a>'.repeat(501)],
  ['levels', '<a>'.repeat(50_000) + '</a>'.repeat(50_000)],
  ['no XML', '<hierarchy><a text="hunter2"></hierarchy>'],
  ['no XML', '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'],
])('a source is refused: %s', (reason, xml) => {
  expect(() => readPageSource(xml)).toThrow(reason);
  expect(() => readPageSource(xml)).not.toThrow('hunter2');
});

describe('any screen', () => {
  const said = fc.oneof(
    fc.constantFrom('', 'Save', 'Milk', '저장', 'a"b\'c', 'x\ny', '😊'),
    fc.string({ maxLength: 6 }),
  );
  const side = fc.constantFrom(0, 20, 40, 400, 800);
  const rect = fc.tuple(fc.integer({ min: -50, max: 450 }), fc.constantFrom(-40, 0, 100, 140, 900), side, side);
  const treeOf = (make: typeof view, kinds: string[], given: fc.Arbitrary<object>) => {
    const node = fc.memo((depth): fc.Arbitrary<Drawn> =>
      fc
        .tuple(
          fc.constantFrom(...kinds),
          fc.oneof(rect, fc.constant(FULL)),
          given,
          depth > 1 ? fc.array(node(), { maxLength: 4 }) : fc.constant([]),
        )
        .map(([kind, box, attributes, children]) => make(kind, box, attributes, ...children)),
    );
    return fc.array(node(3), { maxLength: 3 });
  };
  const flag = fc.boolean();
  const sources = fc.oneof(
    treeOf(view, ['View', 'TextView', 'Button', 'EditText', 'Switch', 'ListView', 'Toolbar'],
      fc.record({ text: said, 'content-desc': said, clickable: flag, scrollable: flag, 'drawing-order': fc.nat(3) })).map((all) => android(...all)),
    treeOf(element, ['Other', 'StaticText', 'Button', 'TextField', 'Switch', 'Table', 'Cell', 'Alert', 'Keyboard', 'TabBar'],
      fc.record({ label: said, value: said, visible: flag, accessible: flag })).map((all) => ios(...all)),
  ); // prettier-ignore
  const holdsOfAll = (check: (xml: string) => void) =>
    fc.assert(fc.property(sources, check), { seed: 15, numRuns: 60 });

  test('has refs that are unique and the same when it is read again, and covers that are other, placed nodes', () => {
    holdsOfAll((xml) => {
      const [tree, again] = [readPageSource(xml), readPageSource(xml)];
      const nodes = tree.root.all();
      expect(again.root.all().map(({ ref }) => ref)).toEqual(nodes.map(({ ref }) => ref));
      expect(nodes.filter((node) => tree.byRef(node.ref) !== node)).toEqual([]);
      const isWrong = (node, cover) => cover && (holds(node, cover) || holds(cover, node) || !cover.isVisible);
      expect(nodes.filter((node) => isWrong(node, node.cover())).map(({ ref }) => ref)).toEqual([]);
      const isOff = ({ x, y, width, height }) =>
        x < 0 || y < 0 || width * height === 0 || x + width > 400 || y + height > 800;
      expect(nodes.filter((node) => node.is('placed') && isOff(node.box)).map(({ ref }) => ref)).toEqual([]);
    });
  });

  test('has for each control an XPath that another engine takes to that very element', () => {
    holdsOfAll((xml) => {
      const tree = readPageSource(xml);
      const document: any = new DOMParser().parseFromString(xml, 'text/xml');
      const [theirs, ours] = [Array.from(document.getElementsByTagName('*')), elementsIn(tree.source)];
      for (const node of tree.root
        .all()
        .filter(({ role }) => /button|textbox|switch/.test(role))
        .slice(0, 6)) {
        const { value, count, index } = locatorsOf(node, tree).at(-1)!;
        const found = xpath.select(value, document) as unknown[];
        expect([found.length, theirs.indexOf(found[index])]).toEqual([count, ours.indexOf(node.source!)]);
      }
    });
  });

  test('gives away nothing that was typed: not in a text, a name, a ref or a locator', () => {
    const typedInto = (xml: string) =>
      xml.replace(/(<android.widget.EditText [^>]*?text=")|(<XCUIElementTypeTextField [^>]*?value=")/g, '$&hunter2');
    holdsOfAll((xml) => {
      const { tree, inspector } = screenOf(typedInto(xml));
      const nodes = tree.root.all().map((node) => [node.ref, node.name, node.hints, locatorsOf(node, tree)]);
      expect(JSON.stringify([nodes, inspector.lines(), inspector.candidates('any')])).not.toContain('hunter2');
    });
  });
});
