/* global document */
const $ = (id) => document.getElementById(id);
const get = async (path) => (await fetch(path)).json();
const expenses = await get('/api/expenses');

function showExpenses() {
  const item = ({ title, amount }) =>
    Object.assign(document.createElement('li'), { textContent: `${title}: $${amount}` });
  $('expenses').replaceChildren(...expenses.map(item));
}
showExpenses();

$('sort').addEventListener('click', () => {
  expenses.sort((a, b) => b.amount - a.amount);
  showExpenses();
});

$('summarise').addEventListener('click', async () => {
  $('summary').textContent = (await get('/api/summary')).text;
  $('summary').hidden = false;
});

$('check').addEventListener('click', async () => {
  $('policy').textContent = 'Checking…';
  const answer = await get('/api/policy');
  switch (answer.result) {
    case 'approved':
      $('policy').textContent = 'Within the policy.';
      break;
    case 'rejected':
      $('policy').textContent = answer.reason;
      break;
  }
});

$('export').addEventListener('click', async () => {
  const response = await fetch('/api/export');
  if (!response.ok) return;
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement('a'), { href, download: 'expenses.csv' }).click();
});

$('claim').addEventListener('submit', async (event) => {
  event.preventDefault();
  await fetch('/api/claims', { method: 'POST', body: JSON.stringify({ holder: $('holder').value }) });
  $('toast').textContent = 'Claim sent!';
});
