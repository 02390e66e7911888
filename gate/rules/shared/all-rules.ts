// Every file in gate/rules is a rule. Nothing else lists them. In a bundle, setup/programs.mjs writes this list out.
import { RULE_NAMES } from '../../../config/gate-settings.js';
import type { Rule } from './rule.js';

const modules = await Promise.all(RULE_NAMES.map((name) => import(`../${name}.js`) as Promise<{ default: Rule }>));

export default modules.map((module) => module.default);
