export default {
  count: (pages: number) => `${pages} small ${pages === 1 ? 'app' : 'apps'}, each tried in a real browser first.`,
  sample: 'sample, no model',
};
