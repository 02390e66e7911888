import type english from '../en/index.js';
import actions from './actions.js';
import agents from './agents.js';
import alerts from './alerts.js';
import briefs from './briefs.js';
import causes from './causes.js';
import cycle from './cycle.js';
import dashboard from './dashboard.js';
import delivery from './delivery.js';
import devices from './devices.js';
import doctor from './doctor.js';
import errors from './errors.js';
import findings from './findings.js';
import gallery from './gallery.js';
import gate from './gate.js';
import gherkin from './gherkin.js';
import lint from './lint.js';
import logins from './logins.js';
import publish from './publish.js';
import repair from './repair.js';
import report from './report.js';
import requests from './requests.js';
import scenarios from './scenarios.js';
import settings from './settings.js';
import snapshots from './snapshots.js';
import status from './status.js';
import steps from './steps.js';
import store from './store.js';
import targets from './targets.js';
import terminal from './terminal.js';
import walkthrough from './walkthrough.js';

export default {
  name: '한국어',
  actions,
  agents,
  alerts,
  briefs,
  causes,
  cycle,
  dashboard,
  delivery,
  devices,
  doctor,
  errors,
  findings,
  gallery,
  gate,
  gherkin,
  lint,
  logins,
  publish,
  repair,
  report,
  requests,
  scenarios,
  settings,
  snapshots,
  status,
  steps,
  store,
  targets,
  terminal,
  walkthrough,
} satisfies typeof english & { rules?: object };
