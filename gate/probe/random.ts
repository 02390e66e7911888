import { seededRandom } from '../record/random.js';
import { around, type Realm } from './patch.js';

export function installRandom(realm: Realm, seed: number): void {
  const random = seededRandom(seed);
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
