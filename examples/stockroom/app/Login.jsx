import { useState } from 'react';
import { api } from './api.js';

export function Login({ onLogin }) {
  const [error, setError] = useState('');
  function submit(event) {
    event.preventDefault();
    const fields = Object.fromEntries(new FormData(event.target));
    api('/api/login', 'POST', fields).then(onLogin, () => setError('Wrong email or password'));
  }
  return (
    <main>
      <h1>Sign in to Stockroom</h1>
      <form onSubmit={submit} className="stack">
        <label>
          Email <input name="email" type="email" required />
        </label>
        <label>
          Password <input name="password" type="password" required />
        </label>
        <button>Sign in</button>
        {error && <p role="alert">{error}</p>}
      </form>
    </main>
  );
}
