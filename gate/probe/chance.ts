// The page's random numbers. They are seeded anew for each action, so that leaving one out does not shift the rest.
import { seededRandom } from '../record/random.js';
import { around, type Realm } from './patch.js';

let next = seededRandom(0);
let wasUsed = false;

export function reseed(seed: number): void {
  next = seededRandom(seed);
}

export function takeUsedDice(): boolean {
  const answer = wasUsed;
  wasUsed = false;
  return answer;
}

function random(): number {
  wasUsed = true;
  return next();
}

export function installRandom(realm: Realm): void {
  realm.Math.random = random;
  around(realm.Crypto.prototype, 'getRandomValues', (proceed) => {
    const array = proceed() as ArrayBufferView;
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    for (let index = 0; index < bytes.length; index++) bytes[index] = random() * 256;
    return array;
  });
  around(realm.Crypto.prototype, 'randomUUID', () =>
    'xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx'.replace(/x/g, () => Math.floor(random() * 16).toString(16)),
  );
}
