// A program that ends a family of processes once its stdin closes, as that does when its parent dies.
import { text } from 'node:stream/consumers';
import { endFamily, type Family } from './family.js';

// The second line, if there was time for it, also names the leader.
const [family = ''] = (await text(process.stdin)).trim().split('\n').slice(-1);
await endFamily(JSON.parse(family) as Family);
