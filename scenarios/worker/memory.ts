import type { Driver } from '../driver/driver.js';
import type { Search } from '../finder/finder.js';
import { neighboursOf, unrecorded, type Neighbours } from '../finder/neighbours.js';
import type { Screen } from '../inspector/inspector.js';
import { isSameName } from '../inspector/names.js';
import type { Plan } from './plan.js';

/** What earlier runs on this platform have left for the finder, and what this scenario would add. */
export class ScenarioMemory {
  /** As it is stored. */
  readonly platform: string | undefined;
  readonly newNeighbours: Neighbours[] = [];

  constructor(
    private readonly plan: Plan,
    private readonly driver: Driver,
  ) {
    this.platform = plan.platform === 'web' ? undefined : plan.platform;
  }

  forStep(step: string): Pick<Search, 'known' | 'screen' | 'neighbours' | 'onSurroundings'> {
    const { platform, plan, driver } = this;
    const { heals, neighbours, frozen } = plan;
    const screen = async () => this.nameOf(await driver.view.ask('screen'));
    return {
      known: heals.filter((heal) => heal.step === step && heal.platform === platform),
      screen,
      neighbours: async (name) => neighbours && neighboursOf({ platform, screen: await screen(), name }, neighbours),
      ...(neighbours &&
        !frozen && {
          onSurroundings: (name, around) => {
            const beside = around.names.filter((other) => !isSameName(other, name));
            const seen = { platform, screen: this.nameOf(around.screen), name, beside };
            const news = unrecorded(seen, neighbours);
            if (news) this.newNeighbours.push(news);
          },
        }),
    };
  }

  /** Its path and its heading. Numbers are left out: order 17 and order 18 are one screen. */
  private nameOf({ address, heading }: Pick<Screen, 'address' | 'heading'> = { address: '', heading: '' }): string {
    const { pathname = '', hash = '' } = URL.canParse(address) ? new URL(address) : {};
    const home = this.plan.scope ? new URL(this.plan.scope).pathname : '/';
    const path = pathname.replace(home, '/').replace(/index\.html$/, '');
    return `${path}${hash.replace(/\?.*|^#$/, '')} ${heading.slice(0, 80)}`.replace(/\d+/g, '#').trim();
  }
}
