export default {
  notAgain: 'it did not show again on a fresh page',
  serverDiffered: "the server's data changed between the two runs; --reset makes them exact",
  notReplayed: 'there was no time left to replay it',

  onlyAWarning: (doubt: string) => `Only a warning, as ${doubt}.`,

  staleViewDoubts: {
    unmeant: 'the page may not mean to list it',
    draft: 'it may be meant to last only while that screen is open',
    filter: 'a filter that was not tried may hide it',
    server: 'the server may hold it back',
    button: 'it may wait for a button',
  },

  searchKeyUnknown: 'it may search by something that the row does not show',

  orderDoubts: {
    units: 'the rows may give it in different units',
    key: 'it may sort by a value that is not shown',
  },

  lacksDevice: 'this browser lacks a device that the page asks for',
  writeBlocked: 'it may follow from a write that was blocked; --allow-writes would tell',
  unsuitedInput: 'the page may be reporting input that did not suit it',
  missingData: 'the page may be reporting data that did not load',
  hostBlocked: (host: string) => `${host} was blocked`,

  unsuitedFile: 'the file was made up, and may not be what the page expects. Give it a real one with --upload',
  downloadFaults: {
    revoked: 'its address was revoked before the click',
    page: 'the server answers with a web page',
    slip: 'it holds only "undefined" or "[object …]"',
  },
  downloadFails: (name: string, why: string) => `The download "${name}" fails (${why}).`,

  itsField: 'its field',
  leftBlank: (field: string) => `nothing in ${field}`,
  onlySpaces: (field: string) => `only spaces in ${field}`,
  negativeIn: (value: string, field: string) => `${value} in ${field}`,
  beforeStart: (value: string, field: string) => `${value}, which is before the start, in ${field}`,
  textIn: (value: string, field: string) => `"${value}" in ${field}`,
  withGoodValues: 'With good values',

  longValue: 'the explorer entered an unusually long value',
  rareWidth: 'no common device has such a width',
  stillLegible: 'it can still be made out',
  shortScreen: 'a taller screen does not have it',
  placedByScript: 'a script chose its place, as in a game or a chart',
  textPart: (quoted: string, selector: string) => `the text ${quoted} (${selector})`,
  elementPart: (it: string, selector: string) => `${it} (${selector})`,

  /** The label of a run that ends just before the steps at fault. */
  before: 'Before that',
};
