// The part of a watch that plays features on devices.
import { join, resolve } from 'node:path';
import type { AgentKeys } from '../agents/agent.js';
import { deviceSuitesOf, type DeviceSuite } from '../config/device-settings.js';
import { mask, maskAll } from '../config/secrets.js';
import { isUrl } from '../config/target-settings.js';
import type { Workspace } from '../config/workspace.js';
import { verbatim } from '../language/text.js';
import { findingOf } from '../store/run-record.js';
import { COULD_NOT_CHECK } from '../store/watch.js';
import type { Watched } from '../targets/changes.js';
import { withFingerprints } from '../targets/fingerprints.js';
import { type Target, type TargetKeys } from '../targets/target.js';
import type { Run } from './stage.js';

/** Each suite is watched as a target is. Call this before any target is used, so that an app which they share is started once. */
export async function prepareDeviceSuites(run: Run<TargetKeys>): Promise<(() => Promise<Watched>)[]> {
  const { workspace } = run;
  if (workspace.settings.gate.rules.scenario === 'off') return [];
  const { Target } = await import('../targets/target.js');
  const addressOf = (target: string) => (isUrl(target) ? target : resolve(workspace.root, target));
  return deviceSuitesOf(workspace.settings).map((suite, index) => {
    try {
      const target = suite.target === undefined ? undefined : new Target(workspace, addressOf(suite.target));
      const reportDir = join(run.logFolder, `devices-${index + 1}`);
      const playing = () => play(run, suite, target, reportDir);
      return () => (target?.use({}, playing) ?? playing()).catch((error) => unchecked(workspace, suite, error));
    } catch (error) {
      return () => Promise.resolve(unchecked(workspace, suite, error));
    }
  });
}

async function play(
  run: Run<AgentKeys | 'scenarios'>,
  suite: DeviceSuite,
  target: Target | undefined,
  reportDir: string,
): Promise<Watched> {
  const workspace = target?.workspace ?? run.workspace;
  const { root, settings, secrets } = workspace;
  const [{ namedDevices }, { loadFeatures }, { runScenarios }, { underSettings }] = await Promise.all([
    import('../scenarios/devices/device.js'),
    import('../scenarios/gherkin/files.js'),
    import('../scenarios/run.js'),
    import('../scenarios/check.js'),
  ]);
  const { findings } = await runScenarios(loadFeatures(suite.paths, root), {
    ...{ workspace, reportDir, target: target?.address, withoutAgent: true },
    devices: namedDevices(suite.devices, workspace),
    onEvent(event) {
      if (event.type === 'step') run.emit({ type: 'progress', text: verbatim(`[${event.device}] ${event.text}`) });
      if (event.type === 'warning') run.emit(event);
    },
  });
  return {
    target: mask(suite.name, secrets),
    findings: withFingerprints(
      underSettings(findings, settings.gate, settings.gate.rules.scenario === 'warning' ? 'warning' : 'error'),
    ),
    // Every scenario ran to its end, so a fault that is not found again is mended.
    scope: {
      keep: ({ rule, message, fingerprint, steps }) => ({ rule, message, fingerprint, steps }),
      covers: () => true,
    },
  };
}

function unchecked({ secrets }: Workspace, { name }: DeviceSuite, error: unknown): Watched {
  return maskAll({ target: name, findings: [findingOf(COULD_NOT_CHECK, error)] }, secrets);
}
