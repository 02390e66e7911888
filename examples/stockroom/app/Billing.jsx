import { api } from './api.js';
import { useToast } from './toast.jsx';

export function Billing() {
  const toast = useToast();
  const pay = () =>
    api('/api/pay', 'POST', {}).then(
      () => toast('Payment received'),
      () => toast('Payment failed'),
    );
  return (
    <>
      <h1>Billing</h1>
      <p>Buy 100 more item slots with the card on file.</p>
      <button onClick={pay}>Pay $49 now</button>
    </>
  );
}
