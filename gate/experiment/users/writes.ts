// How often a step posted to a server. A second PUT or DELETE leaves things as the first did.
import { isData, type PageRequest, type Step } from '../../record/trail.js';

export interface Resent {
  path: string;
  /** How often it should have been sent. */
  most: number;
}

export function postsIn({ requests }: Step): PageRequest[] {
  const posts = requests.filter((one) => one.method === 'POST' && isData(one) && one.blocked !== 'outside');
  const firstWith = (key: string): PageRequest | undefined => posts.find((one) => one.idempotencyKey === key);
  return posts.filter((one) => !one.idempotencyKey || firstWith(one.idempotencyKey) === one);
}

/** The address to which `step` posted more often than `single` did. */
export function surplusOfPosts(step: Step, single: Step): Resent | undefined {
  const pathsIn = (one: Step): string[] => postsIn(one).map(({ url }) => new URL(url).pathname);
  const count = (one: Step, path: string): number => pathsIn(one).filter((other) => other === path).length;
  const path = pathsIn(single).find((one) => count(step, one) > count(single, one));
  return path === undefined ? undefined : { path, most: count(single, path) };
}
