// A program that ends a family of processes once its stdin closes, as that does when its parent dies.
import { json } from 'node:stream/consumers';
import { endFamily, type Family } from './family.js';

await endFamily((await json(process.stdin)) as Family);
