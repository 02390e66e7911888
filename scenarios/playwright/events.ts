// What a run of Playwright Test tells the process that started it.

/** An `expect` that really ran. */
export interface RanAssertion {
  file: string;
  line: number;
  /** As Playwright words it: Expect "not toBeVisible". */
  title: string;
  locator?: string;
  expected?: string;
  passed: boolean;
}

/** Only for a scenario on a device. One that never began has only its group. */
export interface Where {
  device?: string;
  /** Its like devices, as `android`. */
  group?: string;
}

export interface TestEnd extends Where {
  /** Those of its describe blocks, then its own. */
  titles: string[];
  status: 'passed' | 'failed' | 'skipped';
  ms: number;
  error?: string;
  /** By type. */
  annotations: Record<string, string | undefined>;
  /** Its own test.step calls. */
  steps: { title: string; line?: number; failed: boolean }[];
  assertions: RanAssertion[];
  /** In the order in which they were taken. */
  screenshots: string[];
  /** Attachments of JSON, by name. */
  data: Record<string, unknown>;
}

export type TestEvent =
  | { type: 'began'; total: number }
  | (Where & {
      type: 'step';
      annotations: TestEnd['annotations'];
      title: string;
      line?: number;
      status: 'running' | 'passed' | 'failed';
    })
  | { type: 'test'; test: TestEnd }
  /** A fault outside any test, such as a file that does not load. */
  | { type: 'error'; message: string }
  | { type: 'ended' };
