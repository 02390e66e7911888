// The gate's driver, set to trace the code of every step and to measure the text that the step leaves on the page.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../../config/package-root.js';
import { Driver } from '../../gate/driver/driver.js';
import type { Tab, TabOptions } from '../../gate/driver/tab.js';
import type { Step } from '../../gate/record/trail.js';
import type { TextLayout } from '../page/main.js';

const layouts = new WeakMap<Step, TextLayout>();
let bundle: string | undefined;

export function layoutAfter(step: Step | undefined): TextLayout {
  return (step && layouts.get(step)) ?? { showing: [], clipped: [] };
}

export class TracingDriver extends Driver {
  /** `selectors` are those that the leads cite. */
  constructor(
    options: TabOptions,
    private readonly selectors: string[],
  ) {
    super(options);
  }

  override async open(...[screen, seed, manner]: Parameters<Driver['open']>): Promise<Step> {
    return this.measure(await super.open(screen, seed, { ...manner, attention: 'traced' }));
  }

  override async act(...[action, manner]: Parameters<Driver['act']>): Promise<Step> {
    return this.measure(await super.act(action, { ...manner, attention: 'traced' }));
  }

  private async measure(step: Step): Promise<Step> {
    const layout = await this.unlessHung((tab) => measureIn(tab, this.selectors));
    if (layout) layouts.set(step, layout);
    return step;
  }
}

/** In a world of its own, where the page's globals cannot shadow the browser's. */
async function measureIn({ cdp, topFrame }: Tab, selectors: string[]): Promise<TextLayout | undefined> {
  bundle ??= readFileSync(join(packageRoot, 'dist/walkthrough/page.bundle.js'), 'utf8');
  const expression = `${bundle}\nmeasureTextLayout(${JSON.stringify(selectors)})`;
  try {
    const world = await cdp.send('Page.createIsolatedWorld', { frameId: topFrame, worldName: 'cyclegate-walkthrough' });
    const contextId = world.executionContextId;
    const { result } = await cdp.send('Runtime.evaluate', { expression, contextId, returnByValue: true });
    return result.subtype === 'error' ? undefined : (result.value as TextLayout);
  } catch {
    // The page is on its way to another.
    return undefined;
  }
}
