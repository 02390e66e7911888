/** Past any of these a page has run away, and ends with a `hang` finding. */
export const LIMITS = {
  /** Processor time in one stretch, so that a loaded machine gives the same verdict. */
  busySeconds: 10,
  /** Time on the wall, for a page that is stuck without using the processor. */
  silentSeconds: 90,
  memoryMegabytes: 512,
  consoleMessagesASecond: 10_000,
  windowsAStep: 10,
} as const;

/** A longer message of an error is cut. */
export const LONGEST_ERROR = 10_000;
