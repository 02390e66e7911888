import { join } from 'node:path';
import { expect, test } from 'vitest';
import { gateSettingsSchema } from '../../config/gate-settings.js';
import { packageRoot } from '../../config/package-root.js';
import { saveRecord } from '../../gate/experiment/saved.js';
import { errorsOf, useGate } from '../support/gate.js';
import { judgeRecord } from '../support/saved-records.js';

const gate = useGate();

const judgeAgain = (json, settings = {}) => judgeRecord(json, gateSettingsSchema.parse(settings));

test.concurrent.each(['levels-dead-second', 'levels-throw-third', 'notes-lost', 'notes-false-success'])(
  'the saved record of %s gives the same errors with no browser, in both languages',
  async (name) => {
    let json;
    const result = await gate.checkTarget(join(packageRoot, 'tests/pages', name), {
      onRecord: (record) => (json = saveRecord(record)),
    });
    const { errors } = await judgeAgain(json);
    expect(errors.map(({ suspicion }) => suspicion.message.en)).toEqual(errorsOf(result).map(({ message }) => message));
    expect(errors[0].suspicion.message.ko).toMatch(/[가-힣]/);

    const rules = Object.fromEntries(errors.map(({ rule }) => [rule.name, 'warning']));
    expect((await judgeAgain(json, { rules })).errors).toEqual([]);
  },
);
