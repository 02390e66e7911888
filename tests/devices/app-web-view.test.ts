// An app with a web view. The stand-in passes its commands on to a real chromedriver, as Appium does on Android.
import { expect, test } from 'vitest';
import { hasChromedriver, openSession } from '../scenarios/drivers.js';
import { serve } from '../scenarios/support.js';
import { PLATFORMS, playOnStandIn } from './native.js';
import { button, type App } from './stand-in.js';

const PAGE = `<title>Pay</title><label>Card <input id="card"></label>
  <button onclick="out.textContent = 'Paid with ' + card.value">Pay now</button><p id="out"></p>`;

const HYBRID: App = {
  screens: {
    Home: () => ({ title: 'Home', content: [button('Checkout', (phone) => (phone.go('Web'), phone.askPermission()))] }),
    Web: () => ({ title: 'Payment', content: [], hasWebView: true }),
  },
};

const STEPS = [
  'When I tap "Checkout"',
  'And I switch to the web view',
  'And I allow the permission',
  'And I fill "Card" with "4242"',
  'And I tap "Pay now"',
  'Then I see "Paid with 4242"',
  'And the title is "Pay"',
  'When I open "/receipt"',
  'Then the URL is "/receipt"',
  'When I switch back to the app',
  'Then I see "Payment"',
  'When I switch to the web view',
  'And I restart the app',
  'Then I see "Home"',
];

test.skipIf(!hasChromedriver)(
  'steps go to the web view and back, and those for the phone work from within it',
  async () => {
    const [server, { client, close }] = await Promise.all([serve(() => PAGE), openSession()]);
    try {
      for (const platform of PLATFORMS) {
        await client.navigateTo(server.url);
        const webView = `http://127.0.0.1:${client.options.port}/session/${client.sessionId}`;
        const { failure, harms } = await playOnStandIn(platform, HYBRID, STEPS, {
          webView,
          plan: { timeoutMs: 20_000 },
        });
        expect({ platform, failure, harms }).toEqual({ platform, failure: undefined, harms: [] });
      }
    } finally {
      server.close();
      await close();
    }
  },
);
