// Each step for phones, on the stand-in's Android phone and its iPhone.
import { describe, expect, test } from 'vitest';
import { PLATFORMS, playOnStandIn } from './native.js';
import { button, field, line, list, oneScreen, picker, text, toggle, type App, type Handler } from './stand-in.js';

const say = (words: string) => (phone) => phone.say(words);
const harm: Handler = (phone) => phone.harm('a trap');
const lines = (count: number) => Array.from({ length: count }, (_, index) => text(`Line ${index + 1}`));
const opens = (...popup: any[]) => button('Open', (phone: any) => phone.show(...popup));

const SHOP: App = {
  screens: {
    Home: () => ({ title: 'Home', content: [button('Cart', (phone) => phone.go('Cart')), field('Search')] }),
    Cart: () => ({ title: 'Your cart', content: [field('Coupon')] }),
    Editor: () => ({ title: 'Editor', content: [], barButton: button('Delete', harm) }),
  },
  links: { 'shop://cart': 'Cart', 'shop://editor': 'Editor' },
};

describe.each(PLATFORMS)('%s', (platform) => {
  async function passes(app: App, steps: string[], setup = {}) {
    const result = await playOnStandIn(platform, app, steps, { ...setup, plan: { timeoutMs: 20_000, variables: {} } });
    expect({ failure: result.failure, harms: result.harms }).toEqual({ failure: undefined, harms: [] });
    return result;
  }

  async function failureOf(app: App, steps: string[], setup = {}) {
    const { failure, harms } = await playOnStandIn(platform, app, steps, { plan: { timeoutMs: 50 }, ...setup });
    expect(harms).toEqual([]);
    return failure;
  }

  test('taps, holds and swipes', async () => {
    const touches: string[] = [];
    const note =
      (what: string) =>
      (_, direction = '') =>
        touches.push(`${what} ${direction}`.trim());
    const photo = button('Photo', note('tap'), { onDoubleTap: note('double'), onLongPress: note('long') });
    const milk = { ...line(text('Milk'), text('$3')), onSwipe: note('Milk') };
    const app = { screens: { home: () => ({ title: 'Home', content: [photo, list(milk)], onSwipe: note('screen') }) } };
    // prettier-ignore
    await passes(app, [
      'Given I open "/"', 'And I use a phone', 'When I tap "Photo"', 'And I double-tap "Photo"', 'And I long-press "Photo"',
      'And I swipe left on "Milk"', 'And I swipe right on "Milk"', 'And I swipe left', 'And I swipe up',
    ]);
    expect(touches).toEqual(['tap', 'double', 'long', 'Milk left', 'Milk right', 'screen left', 'screen up']);
  });

  test('scrolls down and up, with a keyboard in the way, and says where the list ends', async () => {
    const app = oneScreen('Terms', field('Find'), ...lines(24), button('Agree', say('Agreed')));
    // prettier-ignore
    await passes(app, [
      'When I tap "Find"', 'And I scroll until I see "Agree"', 'Then I do not see "Line 1"',
      'When I scroll up until I see "Line 1"', 'And I scroll to "Agree"', 'And I tap "Agree"', 'Then I see "Agreed"',
    ]);
    expect(await failureOf(app, ['When I scroll until I see "Line 99"'])).toContain('scrolls no further down');
  });

  test('scrolling sideways swipes no row', async () => {
    const rows = lines(20).map((one) => ({ ...line(one), onSwipe: harm }));
    const steps = ['When I scroll right until I see "More"'];
    expect(await failureOf(oneScreen('Mail', list(...rows)), steps)).toContain('scrolls no further right');
  });

  test('fills, types, presses keys, checks and selects', async () => {
    const search = field('Search', { onEnter: (phone) => phone.say(`Found ${phone.values.Search}`) });
    const app = oneScreen(
      'Form',
      search,
      field('PIN', { password: true }),
      toggle('Wi-Fi'),
      picker('Size', ['S', 'L']),
    );
    // prettier-ignore
    const { phone } = await passes(app, [
      'When I fill "Search" with "old"', 'And I fill "Search" with "우유"', 'And I press "Space"', 'And I type "2Lx"',
      'And I press "Backspace"', 'And I press "Enter" in "Search"', 'Then I see "Found 우유 2L"',
      'And "Search" has the value "우유 2L"', 'When I press "Tab"', 'And I type "12"', 'And I hide the keyboard',
      'And I check "Wi-Fi"', 'And I check "Wi-Fi"', 'Then "Wi-Fi" is checked', 'When I select "L" from "Size"',
      'Then "Size" has the value "L"',
    ]);
    expect(phone).toMatchObject({ hasKeyboard: false, values: { PIN: '12', 'Wi-Fi': 'on', Size: 'L' } });
  });

  test('a secret is not in the words of a driver that refuses it', async () => {
    const before = (route: string, phone) => {
      if (route.endsWith('/value')) phone.screen.content[0].disabled = true;
      if (route.endsWith('/clear')) phone.screen.content[0].disabled = false;
    };
    const plan = { timeoutMs: 50, variables: { PIN: 'hunter2' } };
    const steps = ['When I fill "PIN" with the variable "PIN"'];
    const failure = await failureOf(oneScreen('Login', field('PIN', { password: true })), steps, { before, plan });
    expect(failure).toContain("Cannot set the element to '***'");
  });

  test('goes back, opens a deep link and restarts', async () => {
    // prettier-ignore
    const { phone } = await passes(SHOP, [
      '만약 "Cart"를 탭한다', '그리고 "Coupon"을 탭한다', '그리고 뒤로 간다', '그러면 "Home"이 보인다',
      '만약 딥 링크 "shop://cart"를 연다', '그러면 "Your cart"가 보인다', '만약 앱을 다시 시작한다', '그러면 "Home"이 보인다',
    ]);
    expect(phone).toMatchObject({ starts: 2, trail: ['Home'] });
    expect(await failureOf(SHOP, ['When I open the deep link "shop://no"'])).toContain("Nothing opens 'shop://no'");
  });

  test("going back taps no other button of the title bar, and restarting asks for the app's id", async () => {
    const capabilities = { 'appium:appPackage': undefined, 'appium:bundleId': undefined };
    const steps = ['When I open the deep link "shop://editor"', 'And I go back', 'Then I see "Home"'];
    expect((await passes(SHOP, [...steps, 'When I restart the app'], { capabilities })).phone.starts).toBe(2);
    const prompted = { ...SHOP, onStart: (phone) => phone.askPermission() };
    expect(await failureOf(prompted, ['When I restart the app'], { capabilities })).toContain('is not known');
  });

  test.each([
    ['en', 3],
    ['ko', 2],
    ['fi', 3],
    ['fi', 2],
  ])('answers a permission dialog in "%s" with %i buttons', async (language, buttons) => {
    const ask = button('Locate', (phone) =>
      phone.askPermission({ language, buttons }, () => phone.say(phone.values.permission)),
    );
    // prettier-ignore
    await passes(oneScreen('Map', ask), [
      'When I tap "Locate"', 'And I allow the permission', 'Then I see "allowed"',
      'When I tap "Locate"', 'And I deny the permission', 'Then I see "denied"',
    ]);
  });

  test("an app's own alert is no permission dialog", async () => {
    const app = oneScreen('Map', opens('alert', 'Allow ads?', button('Don’t Allow', harm), button('Allow', harm)));
    expect(await failureOf(app, ['When I allow the permission'])).toBe('No permission dialog opened.');
    expect(await failureOf(app, ['When I tap "Open"', 'And I allow the permission'])).toContain('No permission dialog');
  });

  test("accepts, dismisses and answers an app's own alert", async () => {
    const rename = button('Rename', (phone) => phone.say(`Now ${phone.values.Title}`));
    const app = oneScreen('Notes', opens('alert', 'New title?', field('Title'), button('Cancel', say('Kept')), rename));
    // prettier-ignore
    await passes(app, [
      'When I tap "Open"', 'Then I see "New title?"', 'When I dismiss the dialog', 'Then I see "Kept"',
      'When I tap "Open"', 'And I answer the dialog with "Plans"', 'Then I see "Now Plans"',
    ]);
    expect(await failureOf(app, ['When I accept the dialog'])).toBe('No dialog opened.');
  });

  test('an absence beneath a dialog is not taken for granted', async () => {
    const app = oneScreen('Notes', text('Milk'), opens('alert', 'Sure?', button('Cancel'), button('Delete')));
    expect(await failureOf(app, ['When I tap "Open"', 'Then I do not see "Milk"'])).toMatch(
      /is on the page|proves nothing/,
    );
  });

  test.each(['POST /elements', '/click'])('a row that goes just before %s takes no other with it', async (moment) => {
    let names = ['Milk', 'Bread'];
    const row = (name: string) => line(text(name), button('Remove', harm));
    const app = { screens: { home: () => ({ title: 'List', content: [list(...names.map(row))] }) } };
    const before = (route: string, phone) => {
      if (!route.endsWith(moment) || names.length === 1) return;
      names = ['Bread'];
      phone.go('home');
    };
    expect(await failureOf(app, ['When I tap "Remove" in "Milk"'], { before })).toContain('was not found');
  });

  test('a button that is drawn anew before the tap is found again', async () => {
    let redraws = 0;
    const before = (route: string, phone) => void (route.endsWith('/click') && redraws++ === 0 && phone.go('home'));
    await passes(oneScreen('Home', button('Save', say('Saved'))), ['When I tap "Save"', 'Then I see "Saved"'], {
      before,
    });
    expect(redraws).toBe(2);
  });

  test('an absence waits for a screen that still changes', async () => {
    const frames = ['Loading', 'Loading.', 'Error'];
    const before = (route: string, phone) => void (route === 'GET /source' && phone.say(frames.shift() ?? 'Error'));
    expect(await failureOf(oneScreen('Home'), ['Then I do not see "Error"'], { before })).toContain('is on the page');
  });

  test('says that there is no web view, and takes no tab of Chrome for one', async () => {
    expect(await failureOf(SHOP, ['When I switch to the web view'])).toContain('no web view');
  });
});

test('ios: an alert whose buttons do not say which cancels is not answered', async () => {
  const app = oneScreen('Notes', opens('alert', 'Leave?', button('Discard', harm), button('Keep', harm)));
  const { failure, harms } = await playOnStandIn('ios', app, ['When I tap "Open"', 'And I dismiss the dialog']);
  expect({ failure, harms }).toEqual({ failure: expect.stringContaining('by its name: "Discard", "Keep"'), harms: [] });
});

test('ios: the first screen has no way back', async () => {
  expect((await playOnStandIn('ios', SHOP, ['When I go back'])).failure).toContain('no way back');
});

test('android: a field that takes a text only once it has the focus is tapped first', async () => {
  const name = field('Name', { onChange: (phone) => phone.focus || delete phone.values.Name });
  const { failure, phone } = await playOnStandIn('android', oneScreen('Form', name), ['When I fill "Name" with "Ada"']);
  expect({ failure, ...phone }).toMatchObject({ failure: undefined, values: { Name: 'Ada' }, hasKeyboard: false });
});
