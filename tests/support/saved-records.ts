// The records of a test file's pages, so that its rules are judged with no browser.
// They hold only for the code that gathered them. Once that changes, the pages are checked anew.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';
import { afterAll } from 'vitest';
import { packageRoot } from '../../config/package-root.js';
import { investigate } from '../../gate/evidence/investigate.js';
import { judge } from '../../gate/evidence/judge.js';
import { wordingOf } from '../../gate/evidence/present.js';
import { specFor } from '../../gate/evidence/spec.js';
import { loadRecord, NotOnRecord, saveRecord } from '../../gate/experiment/saved.js';
import { verdictOf } from '../../gate/findings.js';
import { stepTexts } from '../../gate/record/describe-step.js';

const GATHERING =
  /^(gate\/(browser|driver|explore|probe|record|target)|page|language)\/.*\.ts$|^gate\/experiment\/(known-moves|compare)\.ts$/;
/** These only put a record into words. */
const WORDING = /^(gate\/record\/describe.*|language\/(\w+\/\w+|languages|say|text|translations))\.ts$/;
const isRecording = process.env.MODE === 'record';

const describeSteps = (screen, steps) => stepTexts(screen, steps).map(({ en }) => en);
const digest = (value) => createHash('sha1').update(JSON.stringify(value)).digest('hex');

function gatheringCode() {
  const paths = ['gate', 'page', 'language'].flatMap((folder) =>
    readdirSync(join(packageRoot, folder), { recursive: true, encoding: 'utf8' }).map(
      (path) => `${folder}/${path.replaceAll('\\', '/')}`,
    ),
  );
  return digest(
    paths
      .filter((path) => GATHERING.test(path) && !WORDING.test(path))
      .sort()
      .map((path) => readFileSync(join(packageRoot, path), 'utf8')),
  );
}

export async function judgeRecord(json, settings) {
  const { exploration, lab } = loadRecord(json);
  const investigation = await investigate(exploration, lab, settings);
  return { ...(await judge(investigation, lab, settings)), exploration: investigation.exploration };
}

/**
 * Returns a function that takes whatever identifies one record, and gives its reader.
 * The reader calls `fromRecord(json)`. If there is no record or it lacks a replay, it calls `inBrowser(onRecord)`.
 */
export function useRecordFile(name) {
  const file = join(packageRoot, 'tests/gate/records', `${name}.json.br`);
  const code = gatheringCode();
  const saved = existsSync(file) && JSON.parse(brotliDecompressSync(readFileSync(file)).toString());
  const records = saved.code === code ? saved.records : {};
  const wanted = new Set<string>();
  let missed = 0;

  afterAll(() => {
    if (!isRecording)
      return void (
        missed && console.warn(`${missed} pages had no record. To save them: npm test -- ${name} --mode record`)
      );
    const kept = Object.fromEntries([...wanted].map((key) => [key, records[key]]));
    const params = { [constants.BROTLI_PARAM_QUALITY]: 9, [constants.BROTLI_PARAM_LGWIN]: 24 };
    writeFileSync(file, brotliCompressSync(JSON.stringify({ code, records: kept }), { params }));
  });

  return (identity) => {
    const key = digest(identity);
    wanted.add(key);
    return async (fromRecord, inBrowser) => {
      try {
        if (records[key]) return await fromRecord(records[key]);
      } catch (error) {
        if (!(error instanceof NotOnRecord)) throw error;
      }
      missed++;
      return inBrowser((record) => (records[key] = saveRecord(record)));
    };
  };
}

/** The result of a check, as far as its record tells. It calls `onObserved` as the gate does. */
export async function resultFromRecord(json, settings, onObserved?) {
  const { errors, warnings, exploration } = await judgeRecord(json, settings);
  const faults = errors.map(({ rule, suspicion: { step, symptom }, trail }) => ({
    rule: rule.name,
    trail: { ...trail, steps: trail.steps.slice(0, step + 1) },
    flaw: symptom?.kind === 'flaw' ? symptom.flaw : undefined,
  }));
  onObserved?.({ exploration, faults });
  return resultOf({ errors, warnings }, settings);
}

/** The generated tests take their page from PAGE_FOLDER. */
function resultOf({ errors, warnings }, settings) {
  const findings = [...errors, ...warnings].map((sighting): any => ({
    rule: sighting.rule.name,
    severity: errors.includes(sighting) ? 'error' : 'warning',
    message: wordingOf(sighting.suspicion).en,
    steps: describeSteps(sighting.trail.screen, sighting.trail.steps.slice(0, sighting.suspicion.step + 1)),
    widths: sighting.suspicion.widths,
  }));
  const site: any = { folder: '.', url: 'http://127.0.0.1/', scope: 'http://127.0.0.1/' };
  const evidenceOf = (sighting) => {
    const other = sighting.suspicion.contrast?.trail;
    const contrast = other && { steps: describeSteps(other.screen, other.steps) };
    return {
      text: wordingOf(sighting.suspicion),
      spec: specFor(sighting, { site, settings, epoch: Date.now() }),
      contrast,
    };
  };
  return { verdict: verdictOf(findings), findings, evidence: [...errors, ...warnings].map(evidenceOf) };
}
