import type { Page } from '@playwright/test';
import { cut, oneLine } from '../../config/text.js';
import type { Kind } from '../page/survey.js';
import { ROLES } from './look.js';

export interface Candidate {
  role: string;
  name: string;
  /** Text beside it, where several have the same name. */
  area?: string;
}

interface AriaNode {
  role: string;
  name?: string;
  text?: string;
  cursor?: string;
  children?: (AriaNode | string)[];
}

const LONGEST_NAME = 120;

/** Every control of a kind, from the accessibility tree of all frames, and what the screen says it is about. */
export async function candidatesOn(page: Page, kind: Kind): Promise<{ candidates: Candidate[]; subject: string }> {
  const tree = (await page.ariaSnapshotJSON({ mode: 'ai' })) as AriaNode[];
  const all = tree.flatMap((node) => flatten(node, []));
  const isOfKind = ({ role, cursor }: AriaNode) =>
    (ROLES[kind] as string[]).includes(role) || (kind === 'button' && role === 'generic' && cursor === 'pointer');
  const controls = all
    .filter(({ node }) => isOfKind(node))
    // The text of a field is its value, which may be a password.
    .map(({ node, around }) => ({ node, around, name: oneLine(node.name ?? (isField(node) ? '' : (node.text ?? ''))) }))
    .filter(({ name }) => name !== '' && name.length <= LONGEST_NAME);
  const candidates = controls.map(({ node, around, name }) => {
    const isRepeated = controls.some((other) => other.node !== node && other.name === name);
    return { role: node.role, name, area: isRepeated ? around.map(captionOf).find(Boolean) : undefined };
  });
  const topics = all
    .filter(({ node }) => node.role === 'heading' || (kind !== 'field' && isField(node)))
    .map(({ node }) => node.name ?? '');
  return { candidates, subject: [await page.title(), ...topics].join('\n') };
}

export function describeCandidate({ role, name, area }: Candidate): string {
  return `${role} "${name}"${area ? ` in "${area}"` : ''}`;
}

function flatten(node: AriaNode | string, around: AriaNode[]): { node: AriaNode; around: AriaNode[] }[] {
  if (typeof node === 'string') return [];
  return [{ node, around }, ...(node.children ?? []).flatMap((child) => flatten(child, [node, ...around]))];
}

function isField({ role }: AriaNode): boolean {
  return (ROLES.field as string[]).includes(role);
}

/** The first words in a box that are not those of a control. */
function captionOf(node: AriaNode | string): string | undefined {
  if (typeof node === 'string') return cut(oneLine(node), LONGEST_NAME);
  if ((ROLES.any as string[]).includes(node.role)) return undefined;
  return node.children ? node.children.map(captionOf).find(Boolean) : captionOf(node.text ?? node.name ?? '');
}
