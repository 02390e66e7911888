// The elements that may open a menu under the mouse. Whether one does is found out by pointing at it.
import { isShown } from '../../page/visibility.js';
import type { ElementRef } from '../record/view.js';
import { hears, HOVER } from './listeners.js';
import { refer } from './naming.js';
import { latest } from './view.js';

const MOST_HOSTS = 4;
const ITEMS = 'a[href], button, [role^=menuitem], [onclick]';
const HOVERED = /(?<!\\):hover/g;

export function findHoverHosts(): ElementRef[] {
  const listening = (latest.scan?.elements ?? [])
    .filter(({ element, listeners }) => hears(listeners, HOVER) && element.getRootNode() === document)
    .map(({ element }) => element);
  const styled = [...document.styleSheets].flatMap((sheet) => revealingSelectorsIn(sheet)).flatMap(hostsOf);
  const hosts = [...styled, ...listening].filter((host) => !host.closest('svg') && isShown(host));
  const sortOf = ({ localName, classList }: Element): string => `${localName}.${classList[0]}`;
  return hosts
    .filter((host) => hosts.find((other) => sortOf(other) === sortOf(host)) === host)
    .slice(0, MOST_HOSTS)
    .map(refer);
}

/** `outer` is the selector of the rule that these are nested in. */
function revealingSelectorsIn(group: CSSStyleSheet | CSSRule, outer = ''): string[] {
  try {
    return [...((group as Partial<CSSGroupingRule>).cssRules ?? [])].flatMap((rule) => {
      const { selectorText, style } = rule as Partial<CSSStyleRule>;
      const selector = selectorText?.replaceAll('&', `:is(${outer})`) ?? outer;
      const reveals = style && (style.display || style.visibility || style.opacity) && selector.includes(':hover');
      return [...(reveals ? [selector] : []), ...revealingSelectorsIn(rule, selector)];
    });
  } catch {
    // A sheet from another origin cannot be read.
    return [];
  }
}

/** What shows of the hidden menus that a selector would match under the mouse. */
function hostsOf(selector: string): Element[] {
  try {
    return [...document.querySelectorAll(selector.replace(HOVERED, ':not(:hover)'))]
      .filter((menu) => menu.querySelectorAll(ITEMS).length > 1 && !isShown(menu))
      .flatMap((menu) => menu.previousElementSibling ?? menu.parentElement ?? []);
  } catch {
    return [];
  }
}
