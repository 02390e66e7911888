const APPROVAL_LIMIT = 500;

export const EXPENSES = [
  { title: 'Train to Busan', amount: 54 },
  { title: 'Hotel, three nights', amount: 390 },
  { title: 'Dinner with the client', amount: 118 },
  { title: 'Taxi to the airport', amount: 41 },
];

const totalOf = (expenses) => expenses.reduce((sum, { amount }) => sum + amount, 0);

export function toCsv(expenses) {
  return ['title,amount', ...expenses.map(({ title, amount }) => `"${title}",${amount}`)].join('\n');
}

export function summarise(expenses) {
  const lines = expenses.map(({ title, amount }) => `${title}: $${amount}`);
  return [...lines, `To be paid back: $${totalOf(expenses)}`].join('\n');
}

export function checkPolicy(expenses) {
  if (expenses.length === 0) return { result: 'rejected', reason: 'There is nothing to claim.' };
  return totalOf(expenses) > APPROVAL_LIMIT ? { result: 'needs-approval', by: 'your manager' } : { result: 'approved' };
}

export function fileClaim({ account }, expenses) {
  return { account: account.trim(), total: totalOf(expenses) };
}
